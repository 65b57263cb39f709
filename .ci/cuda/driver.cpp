// A stand-in for libcuda that runs the real kernel source on the processor. It refuses what the
// real driver refuses, and these variables say what machine it pretends to be:
//
//   CUDA_FAKE_CARDS     each card's compute capability, such as "61,90"    [90]
//   CUDA_FAKE_VERSION   the driver's CUDA version                          [12000]
//   CUDA_FAKE_FREE_MB   each card's free memory                            [7500]
//   CUDA_FAKE_FAIL      the call with this number fails, and all later ones
//   CUDA_FAKE_FAIL_ONCE the call with this number fails, and no other
//   CUDA_FAKE_WRONG     the card with this number flips a bit of each result
//   CUDA_FAKE_BREAK     the barrier with this number does nothing
//   CUDA_FAKE_LOG       a file that gets each call's name and card
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

#include "fibres.h"
#include "kernels.cu"

namespace {
enum Result : int {
    SUCCESS = 0,
    INVALID_VALUE = 1,
    OUT_OF_MEMORY = 2,
    NO_DEVICE = 100,
    INVALID_CONTEXT = 201,
    NOT_FOUND = 500,
    LAUNCH_FAILED = 719,
};
enum Attribute : int {
    MULTIPROCESSORS = 16,
    WATCHDOG = 17,
    MAJOR = 75,
    MINOR = 76,
    ALL_SHARED = 81,
    MOST_SHARED = 97,
    RESERVED_SHARED = 111,
    MEMORY_POOLS = 115,
};
constexpr size_t PAGE = 4096, DEFAULT_SHARED = 48 << 10, ALIGNMENT = 256;

const char* text_setting(const char* name, const char* otherwise) {
    const char* value = getenv(name);
    return value != nullptr ? value : otherwise;
}

long setting(const char* name, const char* otherwise) {
    return std::stol(text_setting(name, otherwise));
}

struct Card;

struct Function {
    Card* card;
    void (*call)(void** arguments);
    size_t most_shared = DEFAULT_SHARED;
};

template <class Work, class Data, class Cell, void (*kernel)(Work*, Data*, Cell*, u64*)>
void call(void** arguments) {
    kernel(*static_cast<Work**>(arguments[0]), *static_cast<Data**>(arguments[1]),
           *static_cast<Cell**>(arguments[2]), *static_cast<u64**>(arguments[3]));
}

// A card is also its own context, module, streams and events.
struct Card {
    int capability;
    size_t free = setting("CUDA_FAKE_FREE_MB", "7500") << 20;
    std::map<char*, size_t> buffers = {};
    std::map<std::string, Function> functions = {};

    bool is_desktop() const { return capability != 80 && capability != 90; }
    size_t reserved_shared() const { return capability < 80 ? 0 : 1 << 10; }
    size_t all_shared() const {
        return (capability < 80 ? 64 : is_desktop() ? 100 : capability == 80 ? 164 : 228) << 10;
    }
    size_t most_shared() const { return all_shared() - reserved_shared(); }

    bool holds(char* start, size_t bytes) const {
        auto buffer = buffers.upper_bound(start);
        return buffer != buffers.begin() &&
               (--buffer, start + bytes <= buffer->first + buffer->second);
    }
};

std::vector<Card> cards = [] {
    std::vector<Card> all;
    std::istringstream list(text_setting("CUDA_FAKE_CARDS", "90"));
    for (std::string card; std::getline(list, card, ',');) all.push_back({std::stoi(card)});
    return all;
}();
thread_local Card* current = nullptr;
std::mutex lock;

// Every call goes through here, one at a time.
Result serve(const char* name, const std::function<Result()>& work) {
    static const long fail = setting("CUDA_FAKE_FAIL", "0"),
                      fail_once = setting("CUDA_FAKE_FAIL_ONCE", "0");
    static FILE* const log = fopen(text_setting("CUDA_FAKE_LOG", "/dev/null"), "w");
    static long calls = 0;
    const std::lock_guard guard(lock);
    fprintf(log, "%s %td\n", name, current != nullptr ? current - cards.data() : -1);
    calls++;
    return calls == fail_once || (fail > 0 && calls >= fail) ? LAUNCH_FAILED : work();
}

template <class T, class Value>
Result give(T* out, Value value) {
    *out = value;
    return SUCCESS;
}

// A buffer ends within 256 bytes of a page that faults, and starts as rubbish.
Result allocate(char** out, size_t bytes) {
    if (bytes == 0) return INVALID_VALUE;
    if (bytes > current->free) return OUT_OF_MEMORY;
    const size_t whole = (bytes + PAGE - 1) / PAGE * PAGE;
    auto* pages = static_cast<char*>(mmap(nullptr, whole + PAGE, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (pages == MAP_FAILED || mprotect(pages + whole, PAGE, PROT_NONE) != 0) return OUT_OF_MEMORY;
    char* start = pages + (whole - bytes) / ALIGNMENT * ALIGNMENT;
    memset(start, 0xa5, min(bytes, size_t{1} << 20));
    current->free -= bytes;
    current->buffers[start] = bytes;
    return give(out, start);
}

Result release(char* start) {
    const auto buffer = current->buffers.extract(start);
    if (buffer.empty()) return INVALID_VALUE;
    current->free += buffer.mapped();
    const size_t before = reinterpret_cast<uintptr_t>(start) % PAGE;
    munmap(start - before, before + buffer.mapped() + PAGE);
    return SUCCESS;
}

Result attribute(int* out, int which, const Card& card) {
    switch (which) {
        case MAJOR: return give(out, card.capability / 10);
        case MINOR: return give(out, card.capability % 10);
        case MOST_SHARED: return give(out, static_cast<int>(card.most_shared()));
        case ALL_SHARED: return give(out, static_cast<int>(card.all_shared()));
        case RESERVED_SHARED: return give(out, static_cast<int>(card.reserved_shared()));
        case MULTIPROCESSORS: return give(out, 1);
        case WATCHDOG: return give(out, card.is_desktop());
        case MEMORY_POOLS: return give(out, card.capability >= 80);
        default: return INVALID_VALUE;
    }
}

Result load(Card** out, const char* ptx) {
    const auto add = [&](const std::string& name, Function function) {
        if (strstr(ptx, (".entry " + name + "(").c_str()) != nullptr)
            current->functions[name] = function;
    };
    add("count_pairs", {current, call<const Pairing, const u64, u32, count_pairs>});
    add("join", {current, call<const Join, const u16, const u32, join>});
    return give(out, current);
}

Result launch(const Function& function, Index grid, u32 threads, size_t shared_bytes,
              void** arguments) {
    if (function.card != current) return INVALID_CONTEXT;
    if (grid.x == 0 || grid.y == 0 || grid.y > 65535 || shared_bytes > function.most_shared)
        return INVALID_VALUE;
    // A real card would only be slow. Turing has no room for two of the largest blocks.
    const size_t two_blocks = 2 * (shared_bytes + current->reserved_shared());
    if (current->capability >= 80 && two_blocks > current->all_shared()) return INVALID_VALUE;
    for (int i = 0; i < 4; i++) {
        if (!current->holds(*static_cast<char**>(arguments[i]), 1)) return INVALID_VALUE;
    }
    fibres::broken_barrier = static_cast<int>(setting("CUDA_FAKE_BREAK", "0"));
    return fibres::run([&] { function.call(arguments); }, grid, threads, shared_bytes)
               ? SUCCESS
               : LAUNCH_FAILED;
}

Result copy_back(char* host, char* card, size_t bytes) {
    if (!current->holds(card, bytes)) return INVALID_VALUE;
    memcpy(host, card, bytes);
    if (current - cards.data() == setting("CUDA_FAKE_WRONG", "-1")) host[0] ^= 1;
    return SUCCESS;
}
}  // namespace

#define CALL(name, parameters, result)                                         \
    extern "C" __attribute__((visibility("default"))) Result name parameters { \
        return serve(#name, [&]() -> Result { return result; });               \
    }
// A call that needs a context, and a handle of that context.
#define ON(handle, result) (current != nullptr && (handle) == current ? (result) : INVALID_CONTEXT)

CALL(cuInit, (u32), cards.empty() ? NO_DEVICE : SUCCESS)
CALL(cuDriverGetVersion, (int* out),
     give(out, static_cast<int>(setting("CUDA_FAKE_VERSION", "12000"))))
CALL(cuDeviceGetCount, (int* out), give(out, static_cast<int>(cards.size())))
CALL(cuDeviceGet, (int* out, int number), give(out, number))
CALL(cuDeviceGetAttribute, (int* out, int which, int card), attribute(out, which, cards.at(card)))
CALL(cuDevicePrimaryCtxRetain, (Card * *out, int card), give(out, &cards.at(card)))
CALL(cuDevicePrimaryCtxRelease_v2, (int), SUCCESS)
CALL(cuCtxGetCurrent, (Card * *out), give(out, current))
CALL(cuCtxSetCurrent, (Card * context), give(&current, context))
CALL(cuCtxSynchronize, (), ON(current, SUCCESS))
CALL(cuMemGetInfo_v2, (size_t * free, size_t* total),
     ON(current, give(free, *total = current->free)))
CALL(cuMemAlloc_v2, (char** out, size_t bytes), ON(current, allocate(out, bytes)))
CALL(cuMemAllocAsync, (char** out, size_t bytes, Card* stream), ON(stream, allocate(out, bytes)))
CALL(cuMemFree_v2, (char* start), ON(current, release(start)))
CALL(cuMemFreeAsync, (char* start, Card* stream), ON(stream, release(start)))
CALL(cuMemsetD8Async, (char* start, u8 value, size_t bytes, Card* stream),
     ON(stream,
        current->holds(start, bytes) ? (memset(start, value, bytes), SUCCESS) : INVALID_VALUE))
CALL(cuMemcpyHtoDAsync_v2, (char* card, const char* host, size_t bytes, Card* stream),
     ON(stream, current->holds(card, bytes) ? (memcpy(card, host, bytes), SUCCESS) : INVALID_VALUE))
CALL(cuMemcpyDtoHAsync_v2, (char* host, char* card, size_t bytes, Card* stream),
     ON(stream, copy_back(host, card, bytes)))
CALL(cuStreamCreate, (Card * *out, u32), ON(current, give(out, current)))
CALL(cuStreamSynchronize, (Card * stream), ON(stream, SUCCESS))
CALL(cuStreamDestroy_v2, (Card * stream), ON(stream, SUCCESS))
CALL(cuEventCreate, (Card * *out, u32), ON(current, give(out, current)))
CALL(cuEventRecord, (Card * event, Card* stream), ON(event, ON(stream, SUCCESS)))
CALL(cuEventSynchronize, (Card * event), ON(event, SUCCESS))
CALL(cuEventDestroy_v2, (Card * event), ON(event, SUCCESS))
CALL(cuModuleLoadData, (Card * *out, const char* ptx), ON(current, load(out, ptx)))
CALL(cuModuleUnload, (Card * module), ON(module, SUCCESS))
CALL(cuModuleGetFunction, (Function * *out, Card* module, const char* name),
     module->functions.count(name) != 0 ? give(out, &module->functions[name]) : NOT_FOUND)
CALL(cuFuncSetAttribute, (Function * function, int which, int bytes),
     which == 8 && size_t(bytes) <= function->card->most_shared()
         ? give(&function->most_shared, bytes)
         : INVALID_VALUE)
CALL(cuLaunchKernel,
     (Function * function, u32 across, u32 down, u32, u32 threads, u32, u32, u32 shared,
      Card* stream, void** arguments),
     ON(stream, launch(*function, {across, down}, threads, shared, arguments)))

extern "C" __attribute__((visibility("default"))) Result cuGetErrorString(Result error,
                                                                          const char** out) {
    return give(out, error == OUT_OF_MEMORY ? "out of memory" : "the stand-in driver says no");
}
