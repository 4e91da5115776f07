//! Room in WebAssembly's memory, where JavaScript puts the text and bytes that it passes.

/// Room for so many bytes, aligned for any argument. Null if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn sd_room_new(length: usize) -> *mut u8 {
    // SAFETY: the layout's size is above 0.
    layout(length).map_or(std::ptr::null_mut(), |layout| unsafe { std::alloc::alloc(layout) })
}

/// Frees what `sd_room_new` gave for this length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sd_room_free(room: *mut u8, length: usize) {
    if let Some(layout) = layout(length).filter(|_| !room.is_null()) {
        // SAFETY: the caller had it from `sd_room_new`, with this layout.
        unsafe { std::alloc::dealloc(room, layout) };
    }
}

fn layout(length: usize) -> Option<std::alloc::Layout> {
    std::alloc::Layout::from_size_align(length.max(1), 8).ok()
}
