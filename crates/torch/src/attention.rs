//! Variable-length flash attention, for NVIDIA cards that have bf16.

use std::ffi::c_char;

use tch::Tensor;
use torch_sys::C_tensor;

use crate::{or_panic, outcome};

unsafe extern "C" {
    fn dateline_flash_attention(
        parts: *const *const C_tensor,
        bounds: *const C_tensor,
        longest: i64,
        dropout: f64,
        out: *mut C_tensor,
    ) -> *const c_char;
}

/// `parts` are the queries, keys and values, each by subword and head. `bounds` has, as 32-bit
/// integers, where each sequence begins and where the last one ends.
pub fn flash_attention(parts: [&Tensor; 3], bounds: &Tensor, longest: i64, dropout: f64) -> Tensor {
    let (mut mixed, parts) = (Tensor::new(), parts.map(Tensor::as_ptr));
    // SAFETY: every pointer is to a tensor that is borrowed for this call.
    or_panic(unsafe {
        let (parts, bounds) = (parts.as_ptr(), bounds.as_ptr());
        outcome(dateline_flash_attention(parts, bounds, longest, dropout, mixed.as_mut_ptr()))
    });
    mixed
}
