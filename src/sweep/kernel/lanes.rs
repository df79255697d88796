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
pub(super) type Lookup = [u8; 16];

pub(super) fn lookup(entry: impl Fn(usize) -> usize) -> Lookup {
    std::array::from_fn(|index| entry(index) as u8)
}

#[inline(always)]
pub(super) fn look_up<S: Simd>(table: &Lookup, index: Lanes<S>) -> Lanes<S> {
    Lanes::block_splat(u8x16::load_array_ref(index.simd, table)).swizzle_dyn_within_blocks(index)
}

/// Sixteen sets of cards, as a table for each of their bytes.
pub(super) struct SetLookup([Lookup; 2]);

impl SetLookup {
    pub fn new(entry: impl Fn(usize) -> Slots) -> Self {
        Self([0, 1].map(|byte| lookup(|index| entry(index).to_le_bytes()[byte].into())))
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

/// A set of cards for each game, with a bit for each place in the deck. Eight cards take one byte, and ten take two.
///
/// The kernel has plain loops throughout: a closure that is not inlined would lose the vector instructions.
#[derive(Clone, Copy)]
pub(super) struct Cards<S: Simd, const BYTES: usize>(pub [Lanes<S>; BYTES]);

impl<S: Simd, const BYTES: usize> Cards<S, BYTES> {
    #[inline(always)]
    pub fn splat(simd: S, set: Slots) -> Self {
        let mut bytes = [Lanes::splat(simd, 0); BYTES];
        for (byte, bits) in bytes.iter_mut().zip(set.to_le_bytes()) {
            *byte = Lanes::splat(simd, bits);
        }
        Self(bytes)
    }

    #[inline(always)]
    pub fn without(mut self, other: Self) -> Self {
        for (byte, other) in self.0.iter_mut().zip(other.0) {
            *byte &= !other;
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

    /// Takes on the other set, except in the lanes of the mask.
    #[inline(always)]
    pub fn replace_unless(&mut self, keeps: mask8x32<S>, other: Self) {
        for (byte, other) in self.0.iter_mut().zip(other.0) {
            *byte = keeps.select(*byte, other);
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> Lanes<S> {
        let mut bits = self.0[0];
        for &byte in &self.0[1..] {
            bits |= byte;
        }
        yes_where(bits.simd_eq(0))
    }

    #[inline(always)]
    pub fn len(self) -> Lanes<S> {
        let mut count = self.0[0].count_ones();
        for byte in &self.0[1..] {
            count += byte.count_ones();
        }
        count
    }

    /// The set in one lane.
    #[cfg(test)]
    pub fn lane(self, lane: usize) -> Slots {
        self.0.iter().rev().fold(0, |set, byte| set << 8 | Slots::from(byte[lane]))
    }
}

macro_rules! byte_by_byte {
    ($($Operator:ident $operate:ident $Assign:ident $assign:ident;)*) => {$(
        impl<S: Simd, const BYTES: usize> $Assign for Cards<S, BYTES> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for (byte, other) in self.0.iter_mut().zip(other.0) {
                    byte.$assign(other);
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
