//! The library's memory, and so Lua's, comes from the engine, whose debug builds count it.
//!
//! A block that the engine cannot serve, by its size or its alignment, comes from the system.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::ptr;

use super::sys::{API, Api};

/// The alignment of the engine's blocks.
const MAX_ALIGN: usize = 16;

struct EngineAllocator;

#[global_allocator]
static ALLOCATOR: EngineAllocator = EngineAllocator;

/// The engine and the size as it takes it, unless it cannot serve this layout. The answer never
/// changes.
#[inline]
fn engine(size: usize, align: usize) -> Option<(&'static Api, c_int)> {
    let api = API.get_or_init(|| None).as_ref()?;
    let size = size.try_into().ok()?;
    (align <= MAX_ALIGN).then_some((api, size))
}

// SAFETY: the engine's functions are `malloc` and its kin, which align to 16 on 64-bit systems. A
// block's layout decides which allocator it belongs to.
unsafe impl GlobalAlloc for EngineAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe {
            match engine(layout.size(), layout.align()) {
                Some((api, size)) => (api.realloc)(ptr::null_mut(), size).cast(),
                None => System.alloc(layout),
            }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block has this layout, so it goes back to the allocator that it came from.
        unsafe {
            match engine(layout.size(), layout.align()) {
                Some((api, _)) => (api.free)(block.cast()),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the engine resizes only a block that is its own both before and after. Any other
        // is copied. The caller promises that the new layout is valid.
        unsafe {
            if engine(layout.size(), layout.align()).is_some()
                && let Some((api, size)) = engine(size, layout.align())
            {
                return (api.realloc)(block.cast(), size).cast();
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
