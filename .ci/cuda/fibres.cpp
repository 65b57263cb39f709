// A fibre runs until it must wait for others. Warps take turns at random, and so do the threads of
// a warp, and a warp often runs on alone as far as it can, so a missing barrier gives a wrong sum.

// The checked longjmp refuses to jump between stacks.
#undef _FORTIFY_SOURCE

#include "fibres.h"

#include <ucontext.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

Index threadIdx, blockIdx, gridDim;
alignas(128) char shared_memory[fibres::SHARED_BYTES];

namespace fibres {
int broken_barrier = 0;

namespace {
constexpr uint32_t WARP = 32, MAX_THREADS = 1024;
constexpr size_t STACK_BYTES = 64 << 10, GUARD_BYTES = 4096;
constexpr uint8_t RUBBISH = 0xa5;

// Where a fibre waits. A positive number is that of a barrier for the whole block.
enum Stop : int { FINISHED = 0, EXCHANGE = -1, WARP_BARRIER = -2 };

struct Fibre {
    jmp_buf resume;
    int stop;
    uint64_t brought;
    alignas(16) char stack[STACK_BYTES];
};

Fibre threads[MAX_THREADS];
uint64_t exchanged[MAX_THREADS];
jmp_buf scheduler;
const std::function<void()>* current_kernel;
std::minstd_rand chance;

// Unlike swapcontext, this makes no system call.
void jump(jmp_buf from, jmp_buf to) {
    if (_setjmp(from) == 0) _longjmp(to, 1);
}

void wait(int stop) {
    threads[threadIdx.x].stop = stop;
    jump(threads[threadIdx.x].resume, scheduler);
}

void live() {
    for (;;) {
        wait(FINISHED);
        (*current_kernel)();
    }
}

void start(uint32_t thread) {
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = {threads[thread].stack, 0, STACK_BYTES};
    makecontext(&context, live, 0);
    threadIdx.x = thread;
    if (_setjmp(scheduler) == 0) setcontext(&context);
}

// Runs each thread of the warp to its next stop. False if those differ.
bool step(uint32_t warp) {
    const uint32_t first = warp * WARP, offset = chance(), stride = chance() | 1;
    for (uint32_t turn = 0; turn < WARP; turn++) {
        threadIdx.x = first + (offset + turn * stride) % WARP;
        jump(scheduler, threads[threadIdx.x].resume);
    }
    bool together = true;
    for (uint32_t thread = first; thread < first + WARP; thread++) {
        exchanged[thread] = threads[thread].brought;
        together &= threads[thread].stop == threads[first].stop;
    }
    return together;
}

bool run_block(uint32_t warps) {
    for (;;) {
        const bool alone = chance() % 2 == 0;
        std::vector<uint32_t> running(warps);
        std::iota(running.begin(), running.end(), 0);
        std::shuffle(running.begin(), running.end(), chance);
        while (!running.empty()) {
            if (!alone) std::swap(running[chance() % running.size()], running.back());
            if (!step(running.back())) return false;
            if (threads[running.back() * WARP].stop >= FINISHED) running.pop_back();
        }
        for (uint32_t warp = 1; warp < warps; warp++) {
            if (threads[warp * WARP].stop != threads[0].stop) return false;
        }
        if (threads[0].stop == FINISHED) return true;
    }
}

bool broke(const char* rule) {
    fprintf(stderr, "stand-in driver: %s\n", rule);
    return false;
}

// A card fails the launch of a kernel that faults, and the process lives on. Any other fault of
// the process ends it as usual.
thread_local sigjmp_buf* after_fault = nullptr;

void on_fault(int number) {
    if (after_fault != nullptr) siglongjmp(*after_fault, 1);
    signal(number, SIG_DFL);
}

bool run_blocks(Index grid, uint32_t thread_count, size_t shared_bytes) {
    auto* bytes = reinterpret_cast<uint8_t*>(shared_memory);
    const size_t guarded = min(shared_bytes + GUARD_BYTES, SHARED_BYTES);
    std::vector<uint32_t> blocks(size_t{grid.x} * grid.y);
    std::iota(blocks.begin(), blocks.end(), 0);
    std::shuffle(blocks.begin(), blocks.end(), chance);
    for (const uint32_t block : blocks) {
        blockIdx = {block % grid.x, block / grid.x};
        memset(bytes, RUBBISH, guarded);
        if (!run_block(thread_count / WARP)) return broke("threads wait at different barriers");
        if (std::any_of(bytes + shared_bytes, bytes + guarded,
                        [](uint8_t byte) { return byte != RUBBISH; })) {
            return broke("a write past the end of shared memory");
        }
    }
    return true;
}
}  // namespace

void meet_block(int barrier) {
    if (barrier != broken_barrier) wait(barrier);
}

void sync_warp(int barrier) {
    if (barrier != broken_barrier) wait(WARP_BARRIER);
}

const uint64_t* exchange(uint64_t value) {
    threads[threadIdx.x].brought = value;
    wait(EXCHANGE);
    return &exchanged[threadIdx.x / WARP * WARP];
}

bool run(const std::function<void()>& kernel, Index grid, uint32_t thread_count,
         size_t shared_bytes) {
    static uint32_t started = 0;
    while (started < thread_count) start(started++);
    current_kernel = &kernel;
    gridDim = grid;
    for (const int fault : {SIGSEGV, SIGILL, SIGFPE}) signal(fault, on_fault);
    sigjmp_buf landing;
    after_fault = &landing;
    bool sound;
    if (sigsetjmp(landing, 1) == 0) {
        sound = run_blocks(grid, thread_count, shared_bytes);
    } else {
        sound = broke("a thread faults");
    }
    after_fault = nullptr;
    // Fibres that were left in the middle of the kernel must start afresh.
    if (!sound) started = 0;
    return sound;
}
}  // namespace fibres
