// Two ways to add a word's peaceful pairs to the table, for the two layouts of a layer.
#pragma once

#include "common.cuh"

// A pairing's patch of its table.
//
// A cell has 32 bits, and an add that looked for a wrap would wait for its atomic. So whatever goes
// to a cell also goes to the table's total, and the host compares that with what the cells hold. A
// cell with t pairs holds t mod 2^32, which is t if t < 2^32 and less otherwise. Hence the sums are
// equal exactly when no cell has wrapped. The total's 64 bits would take 2^56 adds to wrap.
struct Table {
    u32* cells;
    u64* results;
    u32 first_cell, stride;

    DEVICE u32 row_of(const Layer& layer, u32 bit) const {
        return pinned(first_cell + layer.sets[bit] * stride);
    }

    DEVICE void add(u32 cell, u32 amount) const { atomicAdd(&cells[pinned(cell)], amount); }

    DEVICE u64& total() const { return results[scratch().pairing.total]; }
};

// Any placement may lie in any bit, so each pair goes to the table alone.
struct LooseTally {
    const Table table;
    const u32 rows = pinned(offset_of(&scratch().rows[THREADS / QUARTERS * quarter()]));
    u64 added = 0;

    DEVICE LooseTally(Table table, u32 /*sets*/) : table(table) {}

    DEVICE void start(const Layer& layer) const {
        scratch().rows[threadIdx.x] = table.row_of(layer, threadIdx.x);
    }

    DEVICE void add(const Layer& /*layer*/, u32 set, uint4 bits) {
        if ((bits.x | bits.y | bits.z | bits.w) == 0) return;
        u32 parts[4] = {bits.x, bits.y, bits.z, bits.w};
#pragma unroll
        for (u32 i = 0; i < 4; i++) {
            while (parts[i] != 0) {
                const u32 last = 31 - __clz(parts[i]);
                parts[i] ^= 1U << last;
                table.add(shared<u32[4][WARP]>(rows + 4 * last)[i][0] + set, 1);
                added++;
            }
        }
    }

    DEVICE void finish(const Layer& /*layer*/) {
        add_from_warp(table.total(), added);
        added = 0;
    }
};

// The eight placements of a byte lane share a row of the table. Their pairs are summed in shared
// memory, a byte for each lane and set, and deposited after the layer.
struct LaneTally {
    const Table table;
    const u32 sets, own_sums = pinned(offset_of(&scratch().sums[0][4 * quarter()]));

    DEVICE LaneTally(Table table, u32 sets) : table(table), sets(sets) {
#pragma unroll 1
        for (u32 set = thread(); set < sets; set += WARP) scratch().sums[set][warp()] = 0;
    }

    DEVICE void start(const Layer& /*layer*/) const {}

    DEVICE static u32 bits_in_each_byte(u32 bits) {
        bits -= bits >> 1 & 0x55555555;
        bits -= 3 * (bits >> 2 & 0x33333333);
        return (bits + (bits >> 4)) & 0x0f0f0f0f;
    }

    DEVICE void add(const Layer& layer, u32 set, uint4 bits) const {
        const u32 parts[4] = {bits.x, bits.y, bits.z, bits.w};
        u32(&sums)[4] = shared<u32[4]>(pinned(own_sums + set * sizeof(scratch().sums[0])));
        u32 counts[4], before[4];
#pragma unroll
        for (u32 i = 0; i < 4; i++) {
            counts[i] = bits_in_each_byte(parts[i]);
            before[i] = counts[i] == 0 ? 0 : atomicAdd(&sums[i], counts[i]);
        }
        if (((before[0] | before[1] | before[2] | before[3]) & 0x80808080) == 0) return;
#pragma unroll
        for (u32 i = 0; i < 4; i++)
            settle_carries(layer, set, 4 * (4 * quarter() + i), before[i], counts[i]);
    }

    // A lane that wrapped has lost 256, and has given its neighbour 1 too many.
    DEVICE void settle_carries(const Layer& layer, u32 set, u32 first_lane, u32 before,
                               u32 counts) const {
        u32 carry = 0;
#pragma unroll 1
        for (u32 lane = first_lane; lane < first_lane + 4; lane++, before >>= 8, counts >>= 8) {
            const u32 lost = ((before & 255) + (counts & 255) + carry) & 256;
            if (lost != carry) {
                table.add(table.row_of(layer, LANE_BITS * lane) + set, lost - carry);
                atomicAdd(&table.total(), u64(lost) - carry);
            }
            carry = lost >> 8;
        }
    }

    // Each warp deposits four lanes, so that its threads add to neighbouring cells.
    DEVICE void finish(const Layer& layer) const {
        u32 rows[4], added = 0;
#pragma unroll
        for (u32 i = 0; i < 4; i++) rows[i] = table.row_of(layer, LANE_BITS * (4 * warp() + i));
#pragma unroll 1
        for (u32 set = thread(); set < sets; set += WARP) {
            const u32 sums = scratch().sums[set][warp()];
            scratch().sums[set][warp()] = 0;
#pragma unroll
            for (u32 i = 0; i < 4; i++) {
                const u32 sum = sums >> 8 * i & 255;
                if (sum != 0) table.add(rows[i] + set, sum);
                added += sum;
            }
        }
        add_from_warp(table.total(), added);
    }
};
