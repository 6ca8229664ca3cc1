//! A hash that is the same on every platform and in every run. It detects changed contents, and is not secure.

/// The starting value of the 128-bit FNV hash.
const FNV_OFFSET_BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
/// The multiplier of the 128-bit FNV hash.
const FNV_PRIME: u128 = (1 << 88) + 0x13b;
/// Multiplying only carries bits upwards, so each step rotates this many high bits back to the bottom.
const ROTATION: u32 = 23;
const LANES: usize = 4;

/// The hash of some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub u128);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(FNV_OFFSET_BASIS)
    }
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().and(bytes)
    }

    /// Hashes many bytes quickly, to another value than [`Self::of`]. The words take turns among several hashes, which a
    /// processor works on at the same time.
    pub fn of_large(bytes: &[u8]) -> Self {
        let (rounds, rest) = bytes.as_chunks::<{ 8 * LANES }>();
        let mut lanes = [FNV_OFFSET_BASIS; LANES];
        for round in rounds {
            for (lane, word) in lanes.iter_mut().zip(round.as_chunks().0) {
                *lane = step(*lane, u64::from_le_bytes(*word));
            }
        }
        lanes.into_iter().fold(Self::of(rest), |hash, lane| hash.with(Self(lane)))
    }

    /// Adds another hash to this one.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        self.and(&other.0.to_le_bytes())
    }

    /// Adds more bytes to the hash. The method is FNV-1a, but with eight bytes at a time and a rotation.
    #[must_use]
    pub fn and(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let words = words.iter().map(|word| u64::from_le_bytes(*word)).chain(rest.iter().map(|&byte| byte.into()));
        Self(words.chain([bytes.len() as u64]).fold(self.0, step))
    }
}

fn step(hash: u128, word: u64) -> u128 {
    (hash ^ u128::from(word)).wrapping_mul(FNV_PRIME).rotate_left(ROTATION)
}
