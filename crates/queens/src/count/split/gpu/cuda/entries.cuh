// For squares of the swept rows, the placements of a layer that they do not attack.
//
// An entry is 64 bytes, which is half of the banks of shared memory. So entries are stored in twos,
// side by side, and neighbouring fours of threads read them in opposite order and never collide.
#pragma once

#include "common.cuh"

constexpr u32 TWO_ENTRIES = 2 * QUARTERS * sizeof(uint4);
// Entries are numbered from the start of the queues. Those that a sweep reads come after them.
constexpr u32 AFTER_QUEUES = sizeof(Scratch::queues) / TWO_ENTRIES;
// While tabulating, eight threads take each column, and the block has this many such teams.
constexpr u32 TEAMS = THREADS / (2 * QUARTERS * MAX_COLUMNS);

DEVICE uint4 operator&(uint4 a, uint4 b) { return {a.x & b.x, a.y & b.y, a.z & b.z, a.w & b.w}; }
DEVICE uint4 operator~(uint4 a) { return {~a.x, ~a.y, ~a.z, ~a.w}; }

DEVICE u32 side() { return threadIdx.x / QUARTERS % 2; }
DEVICE u32 own_column() { return threadIdx.x / (2 * QUARTERS) % MAX_COLUMNS; }
DEVICE u32 team() { return threadIdx.x / (THREADS / TEAMS); }

// Where this thread's quarter of an entry lies.
DEVICE u32 entry(u32 number, u32 side) {
    return sizeof(Scratch) - sizeof(Scratch::queues) + number * TWO_ENTRIES +
           (side * QUARTERS + quarter()) * sizeof(uint4);
}

// An entry for each square, with two rows side by side. It needs little memory, whatever the rows.
struct Singles {
    const u32 rows, columns, row_pairs, reciprocal;

    DEVICE explicit Singles(const Pairing& pairing)
        : rows(pairing.rows),
          columns(pairing.columns),
          row_pairs(max((rows + 1) / 2, 1U)),
          reciprocal(65536 / columns + 1) {}

    // A row that only makes the number even attacks nothing.
    DEVICE void tabulate(const Pairing& pairing, const Layer& layer,
                         u32 first_number = AFTER_QUEUES) const {
        if (own_column() >= columns) return;
#pragma unroll 1
        for (u32 pair = team(); pair < row_pairs; pair += TEAMS) {
            uint4 peaceful = layer.present[quarter()];
            const u32 square = pinned((2 * pair + side()) * MAX_COLUMNS + own_column());
            for (const u32 diagonal : pairing.diagonals[square]) {
                if (diagonal < DIAGONALS) peaceful = peaceful & ~layer.takes[diagonal][quarter()];
            }
            shared<uint4>(entry(first_number + pair * columns + own_column(), side())) = peaceful;
        }
    }

    // This thread's quarter of the layer's placements that the word does not attack.
    DEVICE uint4 peaceful(uint2 word) const {
        uint4 bits = {~0U, ~0U, ~0U, ~0U};
        u32 first_side = pinned(entry(AFTER_QUEUES, side()));
        u32 other_side = pinned(entry(AFTER_QUEUES, 1 - side()));
#pragma unroll 1
        for (u32 pair = 0; pair < row_pairs; pair++) {
            // In a tall quarter, the central rows seldom leave anything for the others to attack.
            if ((bits.x | bits.y | bits.z | bits.w) == 0) break;
            // A lone last row leaves half of its byte to the sieve.
            const u32 number =
                __byte_perm(word.x, word.y, pair + 1) & (2 * pair + 1 < rows ? 255 : 15);
            const u32 second = number * reciprocal >> 16, first = number - second * columns;
            bits = bits & shared<uint4>(first_side + (side() == 0 ? first : second) * TWO_ENTRIES) &
                   shared<uint4>(other_side + (side() == 0 ? second : first) * TWO_ENTRIES);
            first_side += columns * TWO_ENTRIES;
            other_side += columns * TWO_ENTRIES;
        }
        return bits;
    }
};

// An entry for each pair of squares in two rows, which halves the reads. The last of an odd number
// of pairs of rows fills both sides.
template <u32 PAIRS>
struct Pairs {
    static_assert(PAIRS * MAX_COLUMNS <= AFTER_QUEUES);
    const Singles singles;
    // For each step of a sweep, the byte of the word that this thread reads, and its first entry.
    u32 bytes[PAIRS], firsts[PAIRS];

    DEVICE explicit Pairs(const Pairing& pairing) : singles(pairing) {
#pragma unroll
        for (u32 step = 0; step < PAIRS; step++) {
            const u32 slot = step ^ side();
            bytes[step] = 0x4440 + min(slot, PAIRS - 1);
            firsts[step] = pinned(entry(first_number(step / 2), slot % 2));
        }
    }

    DEVICE u32 first_number(u32 two) const {
        return AFTER_QUEUES + two * singles.columns * singles.columns;
    }

    DEVICE void tabulate(const Pairing& pairing, const Layer& layer) const {
        singles.tabulate(pairing, layer, 0);
        __syncthreads();
        const u32 columns = singles.columns, mine = own_column();
        if (mine >= columns) return;
#pragma unroll 1
        for (u32 two = 0; 2 * two < PAIRS; two++) {
            const u32 squares = min(2 * two + side(), PAIRS - 1) * columns;
            const uint4 held = shared<uint4>(entry(squares + mine, side()));
#pragma unroll 1
            for (u32 other = team(); other < columns; other += TEAMS) {
                const u32 number = side() == 0 ? mine + columns * other : other + columns * mine;
                shared<uint4>(entry(first_number(two) + number, side())) =
                    held & shared<uint4>(entry(squares + other, 1 - side()));
            }
        }
    }

    DEVICE uint4 peaceful(uint2 word) const {
        const u32 numbers = __byte_perm(word.x, word.y, 0x4321);
        uint4 bits = {~0U, ~0U, ~0U, ~0U};
#pragma unroll
        for (u32 step = 0; step < PAIRS; step++) {
            bits = bits &
                   shared<uint4>(firsts[step] + __byte_perm(numbers, 0, bytes[step]) * TWO_ENTRIES);
        }
        return bits;
    }
};
