//! One byte, or one set of cards, for each of 32 games.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};

use fearless_simd::{mask8x32, prelude::*, u8x16, u8x32};

use crate::game::Slots;

pub(super) const LANES: u64 = 32;

/// One byte for each game. Where it stands for yes or no, it is all ones or all zeros.
pub(super) type Lanes<S> = u8x32<S>;

#[inline(always)]
pub(super) fn yes_where<S: Simd>(mask: mask8x32<S>) -> Lanes<S> {
    mask.to_vector().bitcast()
}

/// Not by the mask's own `any_false`, on which LLVM fails when it compiles a race for WebAssembly.
#[inline(always)]
pub(super) fn any_yes<S: Simd>(lanes: Lanes<S>) -> bool {
    lanes.simd_eq(0).to_bitmask() != (1 << LANES) - 1
}

/// Sixteen bytes that one instruction looks up for all lanes.
pub(super) type ByteTable = [u8; 16];

pub(super) fn byte_table(entry: &dyn Fn(usize) -> usize) -> ByteTable {
    std::array::from_fn(|index| entry(index) as u8)
}

#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &ByteTable, index: Lanes<S>) -> Lanes<S> {
    Lanes::block_splat(u8x16::load_array_ref(index.simd, table)).swizzle_dyn_within_blocks(index)
}

/// The bytes of a set in [`Cards`].
pub(super) fn bytes_of(set: Slots) -> [u8; 2] {
    let [low, high] = set.to_le_bytes();
    [low, (high & 0b11) * 0b0101_0101]
}

/// Sixteen sets of cards, as a table for each of their bytes.
pub(super) struct SetTable([ByteTable; 2]);

impl SetTable {
    pub fn new(entry: &dyn Fn(usize) -> Slots) -> Self {
        Self([0, 1].map(|byte| byte_table(&|index| bytes_of(entry(index))[byte].into())))
    }

    #[inline(always)]
    pub fn at<S: Simd, const BYTES: usize>(&self, index: Lanes<S>) -> Cards<S, BYTES> {
        let mut bytes = [index; BYTES];
        for (byte, table) in bytes.iter_mut().zip(&self.0) {
            *byte = look_up(table, index);
        }
        Cards(bytes)
    }
}

/// A set of cards for each game. The first byte has a bit for each of the deck's lowest eight cards. The second, if
/// the deck needs it, has a bit for the ninth and one for the tenth, four times over, so that it can mask four binary
/// digits of their worth at once.
///
/// The kernel has plain loops throughout: a closure that is not inlined would lose the vector instructions.
#[derive(Clone, Copy)]
pub(super) struct Cards<S: Simd, const BYTES: usize = 2>(pub [Lanes<S>; BYTES]);

impl<S: Simd> Cards<S> {
    /// The bytes that a deck uses.
    #[inline(always)]
    pub fn first<const BYTES: usize>(&self) -> Cards<S, BYTES> {
        Cards(*self.0.first_chunk().expect("two bytes at most"))
    }

    #[inline(always)]
    pub fn set<const BYTES: usize>(&mut self, cards: Cards<S, BYTES>) {
        *self.0.first_chunk_mut().expect("two bytes at most") = cards.0;
    }

    /// The set in one lane.
    #[cfg(test)]
    pub fn lane(self, lane: usize) -> Slots {
        Slots::from_le_bytes([self.0[0][lane], self.0[1][lane] & 0b11])
    }
}

impl<S: Simd, const BYTES: usize> Cards<S, BYTES> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self([Lanes::splat(simd, 0); BYTES])
    }

    #[inline(always)]
    pub fn without(mut self, other: Self) -> Self {
        for byte in 0..BYTES {
            self.0[byte] &= !other.0[byte];
        }
        self
    }

    /// Empty in the lanes that say no.
    #[inline(always)]
    pub fn only_if(self, yes: Lanes<S>) -> Self {
        self & Self([yes; BYTES])
    }

    /// Empty in the lanes that say yes.
    #[inline(always)]
    pub fn unless(self, yes: Lanes<S>) -> Self {
        self.without(Self([yes; BYTES]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> Lanes<S> {
        let bits = if BYTES == 1 { self.0[0] } else { self.0[0] | self.0[BYTES - 1] };
        yes_where(bits.simd_eq(0))
    }
}

macro_rules! byte_by_byte {
    ($($Operator:ident $operate:ident $Assign:ident $assign:ident;)*) => {$(
        impl<S: Simd, const BYTES: usize> $Assign for Cards<S, BYTES> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for byte in 0..BYTES {
                    self.0[byte].$assign(other.0[byte]);
                }
            }
        }

        impl<S: Simd, const BYTES: usize> $Operator for Cards<S, BYTES> {
            type Output = Self;

            #[inline(always)]
            fn $operate(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    )*};
}

byte_by_byte! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}
