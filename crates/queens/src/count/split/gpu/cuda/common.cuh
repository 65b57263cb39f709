// What the host hands over, and how a block's threads and shared memory are laid out.
#pragma once

#define DEVICE __device__ __forceinline__

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

constexpr u32 WARP = 32;
constexpr u32 WHOLE_WARP = ~0U;
constexpr u32 LANES = 64;
constexpr u32 LANE_BITS = 8;
// A counting block has a thread for each bit of a layer.
constexpr u32 THREADS = LANES * LANE_BITS;
constexpr u32 WARPS = THREADS / WARP;
constexpr u32 JOIN_WARPS = 8;
// Four threads share a plane.
constexpr u32 QUARTERS = 4;
constexpr u32 MAX_SETS = 256;
constexpr u32 MAX_ROWS = 12;
constexpr u32 MAX_COLUMNS = 16;
constexpr u32 DIAGONALS = 64;
constexpr u32 WORD_BYTES = sizeof(uint2);
constexpr u32 DROPPED = 255;
constexpr u32 SUMS_PER_UNIT = 3;

struct Layer {
    uint4 takes[DIAGONALS][QUARTERS];
    uint4 present[QUARTERS];
    u16 sets[LANES * LANE_BITS];
    u64 shared;
    u64 padding[7];
};

struct Pairing {
    u32 first_layer, first_word, first_cell, layers, groups, stride, rows, columns, pairs, loose;
    u32 total;
    u32 kept[MAX_SETS / WARP];
    u8 diagonal_of_bit[WARP];
    u8 diagonals[MAX_ROWS * MAX_COLUMNS][2];
};

struct Join {
    u32 black, white, first_weight, rows, columns;
};

// The start of a counting block's shared memory. The entries follow it.
struct alignas(128) Scratch {
    union {
        // A byte for each lane. The extra word puts neighbouring sets in different banks.
        u32 sums[MAX_SETS][WARPS + 1];
        // For each bit of a loose layer, where its row of the table starts.
        u32 rows[THREADS];
    };
    // For each of the swept list's column sets, its place among those that count.
    u8 places[MAX_SETS];
    Pairing pairing;
    // While a layer is tabulated the queues are empty, and Pairs borrows their room.
    alignas(128) uint2 queues[WARPS][2 * WARP];
};

// The host relies on these sizes.
static_assert(sizeof(Pairing) == 492 && sizeof(Join) == 20);
static_assert(sizeof(Layer) == 656 * sizeof(u64) && sizeof(Scratch) == 26368);

extern __shared__ __align__(128) char shared_memory[];

template <class T>
DEVICE T& shared(u32 offset) {
    return *reinterpret_cast<T*>(shared_memory + offset);
}

DEVICE Scratch& scratch() { return shared<Scratch>(0); }

DEVICE u32 offset_of(const void* place) { return static_cast<const char*>(place) - shared_memory; }

// Hides how a value was made. The compiler would otherwise take it apart again in an inner loop.
DEVICE u32 pinned(u32 value) {
    asm("" : "+r"(value));
    return value;
}

DEVICE u32 warp() { return threadIdx.x / WARP; }
DEVICE u32 thread() { return threadIdx.x % WARP; }
DEVICE u32 quarter() { return threadIdx.x % QUARTERS; }

// Adds the values of a whole warp to `sum`, with one atomic.
DEVICE void add_from_warp(u64& sum, u64 value) {
    for (u32 distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(WHOLE_WARP, value, distance);
    if (thread() == 0 && value != 0) atomicAdd(&sum, value);
}
