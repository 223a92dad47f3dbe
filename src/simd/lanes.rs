//! Comparisons of eight words or 32 bytes at once.
//!
//! The compiler does not find the compare-and-gather instructions by itself. These functions check
//! the processor at run time, and inline to a few instructions in callers compiled for AVX2.

/// The number of words that are compared at once.
pub const LANES: usize = 8;
/// The number of bytes that are compared at once.
pub const BYTES: usize = 32;

/// Bit `i` is set if `sets[i]` has no bit outside `whole`.
#[inline(always)]
pub fn subsets(sets: &[u64; LANES], whole: u64) -> u8 {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::subsets(sets, whole) };
    }
    gather(|lane| sets[lane] & !whole == 0)
}

/// Bit `i` is set if `left[i]` equals `right[i]`.
#[inline(always)]
pub fn equal(left: &[i32; LANES], right: &[i32; LANES]) -> u8 {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::equal(left, right) };
    }
    gather(|lane| left[lane] == right[lane])
}

/// Bit `i` is set if `left[i]` equals `right[i]`.
#[inline(always)]
pub fn equal_bytes(left: &[u8; BYTES], right: &[u8; BYTES]) -> u32 {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::equal_bytes(left, right) };
    }
    (0..BYTES).fold(0, |bits, lane| bits | u32::from(left[lane] == right[lane]) << lane)
}

/// Does what [`equal_bytes`] does, for twice as many.
#[inline(always)]
pub fn equal_rows(left: &[u8; 2 * BYTES], right: &[u8; 2 * BYTES]) -> u64 {
    let (left_halves, _) = left.as_chunks();
    let (right_halves, _) = right.as_chunks();
    let low = equal_bytes(&left_halves[0], &right_halves[0]);
    let high = equal_bytes(&left_halves[1], &right_halves[1]);
    u64::from(low) | u64::from(high) << BYTES
}

/// Returns the least of `values`, all of which must be below 2^63.
#[inline(always)]
pub fn least(values: &[u64; LANES]) -> u64 {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { avx2::least(values) };
    }
    values.iter().copied().fold(u64::MAX, u64::min)
}

/// Sets the bit of each lane that passes `test`.
#[inline(always)]
fn gather(test: impl Fn(usize) -> bool) -> u8 {
    (0..LANES).fold(0, |bits, lane| bits | u8::from(test(lane)) << lane)
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
mod avx2 {
    use std::arch::x86_64::*;

    /// A cast would let the compiler gather the vector from any of its parts that it has already read.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn load<T: bytemuck::Pod>(values: &T) -> __m256i {
        const { assert!(size_of::<T>() == size_of::<__m256i>()) };
        // SAFETY: `values` has as many bytes as the vector, and this load needs no alignment.
        unsafe { _mm256_loadu_si256(std::ptr::from_ref(values).cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn halves(values: &[u64; 8]) -> [__m256i; 2] {
        let (halves, _) = values.as_chunks::<4>();
        [load(&halves[0]), load(&halves[1])]
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn subsets(sets: &[u64; 8], whole: u64) -> u8 {
        let whole = _mm256_set1_epi64x(whole.cast_signed());
        let within = |sets| {
            let inside =
                _mm256_cmpeq_epi64(_mm256_andnot_si256(whole, sets), _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(inside)) as u8
        };
        let [low, high] = halves(sets);
        within(low) | within(high) << 4
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn equal_bytes(left: &[u8; 32], right: &[u8; 32]) -> u32 {
        let equal = _mm256_cmpeq_epi8(load(left), load(right));
        _mm256_movemask_epi8(equal).cast_unsigned()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn least(values: &[u64; 8]) -> u64 {
        let lesser = |a, b| _mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(a, b));
        let [low, high] = halves(values);
        // Each step halves the number of lanes that can still hold the least.
        let four = lesser(low, high);
        let two = lesser(four, _mm256_permute4x64_epi64::<0b01_00_11_10>(four));
        let one = lesser(two, _mm256_permute4x64_epi64::<0b10_11_00_01>(two));
        _mm256_extract_epi64::<0>(one).cast_unsigned()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn equal(left: &[i32; 8], right: &[i32; 8]) -> u8 {
        _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(load(left), load(right)))) as u8
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    /// Runs `check` for each set of lanes, given as its bits and as a test of a lane.
    fn for_every_pattern(check: impl Fn(u8, &dyn Fn(usize) -> bool)) {
        for pattern in 0..=u8::MAX {
            check(pattern, &|lane| pattern >> lane & 1 == 1);
        }
    }

    #[test]
    fn the_portable_way_reports_every_pattern() {
        for_every_pattern(|pattern, is_set| assert_eq!(gather(is_set), pattern));
    }

    #[test]
    fn every_pattern_of_subsets_is_reported() {
        for_every_pattern(|pattern, is_set| {
            let sets = from_fn(|lane| if is_set(lane) { 1 << 62 } else { 1 << (9 * lane) });
            assert_eq!(subsets(&sets, 0b110 | 1 << 62), pattern);
        });
    }

    #[test]
    fn every_pattern_of_equal_words_is_reported() {
        for_every_pattern(|pattern, is_set| {
            let values = from_fn(|lane| if is_set(lane) { -7 } else { lane as i32 });
            assert_eq!(equal(&values, &[-7; LANES]), pattern);
        });
    }

    #[test]
    fn equal_bytes_are_reported_across_a_whole_row() {
        for_every_pattern(|_, is_set| {
            let mut row = [1; 2 * BYTES];
            let mut expected = 0;
            // Every ninth byte takes in the first and the last.
            for lane in (0..LANES).filter(|&lane| is_set(lane)) {
                row[9 * lane] = 0;
                expected |= 1 << (9 * lane);
            }
            assert_eq!(equal_rows(&row, &[0; 2 * BYTES]), expected);
        });
    }

    #[test]
    fn the_least_value_is_found_in_any_lane() {
        for_every_pattern(|_, is_set| {
            let values = from_fn(|lane| if is_set(lane) { 1 << 62 } else { 1 << (8 * lane) });
            assert_eq!(least(&values), *values.iter().min().unwrap());
        });
    }
}
