// A warp's share of a swept list's groups of 32 words, less those that the sieve drops whole.
//
// The top bits that each group's words have in common follow the words. They come in rounds of 32
// groups from all over the list, so that the warps' shares of what is left are alike.
#pragma once

#include "common.cuh"

class Groups {
    const u64* const lists;
    const u32 taken, len, rounds;
    // This thread's word in the first group, and its common bits in the first round.
    const u32 first_word, first_common;
    u32 round = warp() - WARPS, left = 0, next_common = 0;

    DEVICE void look_ahead() {
        const u32* halves = reinterpret_cast<const u32*>(lists);
        if (round + WARPS < rounds)
            next_common = halves[pinned(first_common + (round + WARPS) * WARP)];
    }

   public:
    // A word that has one of the `taken` bits in its top half is at peace with nothing.
    DEVICE Groups(const Pairing& pairing, const u64* lists, u32 taken)
        : lists(lists),
          taken(taken),
          len(pairing.groups),
          rounds((len + WARP - 1) / WARP),
          first_word(pinned(pairing.first_word + thread())),
          first_common(pinned(2 * (pairing.first_word + len * WARP) + thread())) {
        look_ahead();
    }

    // Gets this thread's word of the next group, or gives 0 if there is none.
    DEVICE u32 fetch(uint2& word) {
        while (left == 0) {
            round += WARPS;
            if (round >= rounds) return 0;
            left = __ballot_sync(WHOLE_WARP,
                                 thread() * rounds + round < len && (next_common & taken) == 0);
            look_ahead();
        }
        const u32 last = 31 - __clz(left), bit = 1U << last;
        left ^= bit;
        word = reinterpret_cast<const uint2*>(
            lists)[pinned(first_word + (last * rounds + round) * WARP)];
        return bit;
    }
};
