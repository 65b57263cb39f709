// The two kernels of a count: count_pairs fills the colours' tables, and join multiplies them.
// After a change, run scripts/build-ptx. The host's side of the structs is in layout.rs.
//
// A block counts one layer of 512 sliced placements at a time, against a whole swept list:
//
//     tabulate:  for each square, and then each pair of squares, the bits that it does not attack
//     sieve:     skip each group of 32 swept words that all take a diagonal of the whole layer,
//                and queue the words of the other groups that take none
//     sweep:     four threads AND a word's entries, a quarter of the layer each
//     tally:     add the bits that remain to the table, by lanes or one by one

#include "common.cuh"
#include "entries.cuh"
#include "groups.cuh"
#include "tallies.cuh"

// Passes each word of the swept list that counts, and that the sieve lets through, to `sweep`.
template <class Sweep>
DEVICE void sieve(const Pairing& pairing, const u64* lists, u64 shared_diagonals, Sweep sweep) {
    const u32 diagonal = pairing.diagonal_of_bit[thread()];
    const u32 taken =
        __ballot_sync(WHOLE_WARP, diagonal < DIAGONALS && (shared_diagonals >> diagonal & 1));
    const u32 queue = pinned(offset_of(scratch().queues[warp()]));
    const u32 earlier_threads = (1U << thread()) - 1, own_turn = thread() / QUARTERS * WORD_BYTES;
    Groups groups(pairing, lists, taken);
    u32 end = queue;
    // Each group is fetched a turn early, to hide the wait.
    uint2 next = {};
    for (u32 more = groups.fetch(next); more != 0;) {
        const uint2 word = next;
        more = groups.fetch(next);
        const u32 place = (word.y & taken) != 0 ? DROPPED : scratch().places[word.x & 255];
        const u32 passed = __ballot_sync(WHOLE_WARP, place != DROPPED);
        if (place != DROPPED) {
            const uint2 renumbered = {__byte_perm(word.x, place, 0x3214), word.y};
            shared<uint2>(end + __popc(passed & earlier_threads) * WORD_BYTES) = renumbered;
        }
        end += __popc(passed) * WORD_BYTES;
        if (end >= queue + WARP * WORD_BYTES || more == 0) {
            const u32 start = more != 0 ? end - WARP * WORD_BYTES : queue;
            __syncwarp();
#pragma unroll 1
            for (u32 at = start + own_turn; at < end; at += WARP / QUARTERS * WORD_BYTES)
                sweep(shared<uint2>(at));
            __syncwarp();
            end = start;
        }
    }
}

// Numbers the swept list's column sets that count, and gives how many there are.
DEVICE u32 place_sets(const Pairing& pairing) {
    u32 sets = 0;
#pragma unroll 1
    for (u32 part = 0; part < MAX_SETS / WARP; part++) {
        const u32 kept = pairing.kept[part], place = sets + __popc(kept & ((1U << thread()) - 1));
        if (part == warp()) scratch().places[threadIdx.x] = kept >> thread() & 1 ? place : DROPPED;
        sets += __popc(kept);
    }
    return sets;
}

template <class Entries, class Tally>
DEVICE void count_layers(const Pairing& pairing, const u64* lists, Table table) {
    const Entries entries(pairing);
    Tally tally(table, place_sets(pairing));
    for (u32 at = blockIdx.x; at < pairing.layers; at += gridDim.x) {
        const u32 offset = pinned(pairing.first_layer + at * u32(sizeof(Layer) / sizeof(u64)));
        const Layer& layer = *reinterpret_cast<const Layer*>(lists + offset);
        tally.start(layer);
        entries.tabulate(pairing, layer);
        __syncthreads();
        sieve(pairing, lists, layer.shared,
              [&](uint2 word) { tally.add(layer, word.x & 255, entries.peaceful(word)); });
        __syncthreads();
        tally.finish(layer);
    }
}

template <class Tally>
DEVICE void count_with(const Pairing& pairing, const u64* lists, Table table) {
    switch (pairing.pairs) {
        case 2: return count_layers<Pairs<2>, Tally>(pairing, lists, table);
        case 3: return count_layers<Pairs<3>, Tally>(pairing, lists, table);
        case 4: return count_layers<Pairs<4>, Tally>(pairing, lists, table);
        default: return count_layers<Singles, Tally>(pairing, lists, table);
    }
}

// Adds each pairing's pairs to its table, and their number to the table's total in `results`.
extern "C" __global__ void __launch_bounds__(THREADS, 2)
    count_pairs(const Pairing* __restrict__ pairings, const u64* __restrict__ lists, u32* tables,
                u64* results) {
    if (blockIdx.x >= pairings[blockIdx.y].layers) return;
    // In shared memory the pairing takes no register for its address, and is quick to read again.
    const Pairing& pairing = scratch().pairing;
    if (threadIdx.x < sizeof(Pairing) / sizeof(u32)) {
        const u32* source = reinterpret_cast<const u32*>(&pairings[blockIdx.y]);
        shared<u32>(offset_of(&pairing) + threadIdx.x * sizeof(u32)) = source[threadIdx.x];
    }
    __syncthreads();
    const Table table = {tables, results, pairing.first_cell, pairing.stride};
    if (pairing.loose != 0) return count_with<LooseTally>(pairing, lists, table);
    count_with<LaneTally>(pairing, lists, table);
}

// Adds up black times white times weight, for each unit. White's table is transposed, and both are
// padded to whole tiles of 32 by 32. The products' low and high halves have a sum each, so that
// neither can wrap. A row has two weights, a byte each, and a column says which one to shift down.
// A third sum is of the cells themselves, which shows whether one has wrapped: see Table.
extern "C" __global__ void __launch_bounds__(WARP* JOIN_WARPS)
    join(const Join* __restrict__ joins, const u16* __restrict__ weights,
         const u32* __restrict__ tables, u64* results) {
    const Join unit = joins[blockIdx.y];
    const u32 across = unit.columns / WARP;
    auto& white = shared<u32[WARP][WARP + 1]>(0);
    u64 low = 0, high = 0, held = 0;
#pragma unroll 1
    for (u32 tile = blockIdx.x; tile < unit.rows / WARP * across; tile += gridDim.x) {
        const u32 top = tile / across * WARP, left = tile % across * WARP;
        u32 black[WARP / JOIN_WARPS];
#pragma unroll
        for (u32 i = 0; i < WARP / JOIN_WARPS; i++) {
            const u32 line = warp() + i * JOIN_WARPS;
            black[i] = tables[unit.black + (top + line) * unit.columns + left + thread()];
            white[line][thread()] = tables[unit.white + (left + line) * unit.rows + top + thread()];
        }
        __syncthreads();
        const u32 shift = weights[unit.first_weight + unit.rows + left + thread()];
#pragma unroll
        for (u32 i = 0; i < WARP / JOIN_WARPS; i++) {
            const u32 line = warp() + i * JOIN_WARPS;
            const u32 weight = weights[unit.first_weight + top + line] >> shift & 255;
            const u64 product = u64(black[i]) * white[thread()][line];
            low += (product & ~0U) * weight;
            high += (product >> 32) * weight;
            held += u64(black[i]) + white[thread()][line];
        }
        __syncthreads();
    }
    u64* const sums = &results[SUMS_PER_UNIT * blockIdx.y];
    add_from_warp(sums[0], low);
    add_from_warp(sums[1], high);
    add_from_warp(sums[2], held);
}
