//! Unions and intersections of sets of 512 things, in the widest vectors that the processor has.
//!
//! Left to itself, the compiler often takes a long formula apart into single words.

pub type Wide = [u64; 8];

pub trait Formula: Sized {
    /// Works it out with any type of set, given how to `load` one, and how to join two.
    fn apply<V: Copy>(
        self,
        load: impl Fn(&Wide) -> V,
        and: impl Fn(V, V) -> V,
        or: impl Fn(V, V) -> V,
    ) -> V;

    #[inline(always)]
    fn evaluate(self) -> Wide {
        #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
        if is_x86_feature_detected!("avx512f") {
            // SAFETY: the processor has AVX-512.
            return unsafe { with_avx512(self) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(self) };
        }
        by_words(self)
    }
}

fn by_words(formula: impl Formula) -> Wide {
    formula.apply(
        |&set| set,
        |a, b| std::array::from_fn(|word| a[word] & b[word]),
        |a, b| std::array::from_fn(|word| a[word] | b[word]),
    )
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
#[inline]
#[target_feature(enable = "avx512f")]
fn with_avx512(formula: impl Formula) -> Wide {
    use std::arch::x86_64::{_mm512_and_si512, _mm512_or_si512};

    bytemuck::cast(formula.apply(
        |&set| bytemuck::cast(set),
        |a, b| _mm512_and_si512(a, b),
        |a, b| _mm512_or_si512(a, b),
    ))
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
#[inline]
#[target_feature(enable = "avx2")]
fn with_avx2(formula: impl Formula) -> Wide {
    use std::arch::x86_64::{__m256i, _mm256_and_si256, _mm256_or_si256};

    bytemuck::cast(formula.apply(
        |&set| bytemuck::cast::<_, [__m256i; 2]>(set),
        |a, b| [_mm256_and_si256(a[0], b[0]), _mm256_and_si256(a[1], b[1])],
        |a, b| [_mm256_or_si256(a[0], b[0]), _mm256_or_si256(a[1], b[1])],
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy)]
    struct Example([Wide; 3]);

    impl Formula for Example {
        fn apply<V: Copy>(
            self,
            load: impl Fn(&Wide) -> V,
            and: impl Fn(V, V) -> V,
            or: impl Fn(V, V) -> V,
        ) -> V {
            or(load(&self.0[0]), and(load(&self.0[1]), load(&self.0[2])))
        }
    }

    #[test]
    fn every_way_gives_the_same_set() {
        let shifted = |bits: u64| -> Wide { std::array::from_fn(|word| bits << (8 * word)) };
        let example = Example([0b1111_0000, 0b1100_1100, 0b1010_1010].map(shifted));
        let expected = shifted(0b1111_1000);
        assert_eq!(example.evaluate(), expected);
        assert_eq!(by_words(example), expected);
        #[cfg(all(target_arch = "x86_64", not(feature = "portable_kernels")))]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            assert_eq!(unsafe { with_avx2(example) }, expected);
        }
    }
}
