//! The library's memory, and so Lua's, comes from the engine, whose debug builds count it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::ptr;

use super::sys::{API, Api};

struct EngineFirst;

#[global_allocator]
static ALLOCATOR: EngineFirst = EngineFirst;

/// The engine and the size as it takes it, unless it cannot serve this layout. The answer never changes.
#[inline]
fn engine(size: usize, align: usize) -> Option<(&'static Api, c_int)> {
    let api = API.get_or_init(|| None).as_ref()?;
    Some((api, size.try_into().ok()?)).filter(|_| align <= 16)
}

// SAFETY: the engine's functions are `malloc` and its kin, which align to 16 on 64-bit systems. A block's layout
// decides which allocator it belongs to.
unsafe impl GlobalAlloc for EngineFirst {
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
        // SAFETY: as above.
        unsafe {
            match engine(layout.size(), layout.align()) {
                Some((api, _)) => (api.free)(block.cast()),
                None => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above. The caller promises that the new layout is valid.
        unsafe {
            if let (Some(_), Some((api, size))) = (
                engine(layout.size(), layout.align()),
                engine(size, layout.align()),
            ) {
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
