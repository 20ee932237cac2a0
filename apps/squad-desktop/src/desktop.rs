//! What minifb does not tell: how large the screen is, and whether Alt is really down.

#[cfg(all(unix, not(target_os = "macos")))]
mod system {
    use x11rb::{
        connection::Connection,
        protocol::xproto::{ConnectionExt, KeyButMask},
        rust_connection::RustConnection,
    };

    pub struct Desktop(Option<(RustConnection, usize)>);

    impl Desktop {
        pub fn new() -> Self {
            Self(x11rb::connect(None).ok())
        }

        pub fn size(&self) -> Option<[usize; 2]> {
            let (connection, screen) = self.0.as_ref()?;
            let screen = connection.setup().roots.get(*screen)?;
            Some([screen.width_in_pixels, screen.height_in_pixels].map(usize::from))
        }

        pub fn is_alt_down(&self) -> Option<bool> {
            let (connection, screen) = self.0.as_ref()?;
            let pointer =
                connection.query_pointer(connection.setup().roots.get(*screen)?.root).ok()?.reply().ok()?;
            Some(pointer.mask.contains(KeyButMask::MOD1))
        }
    }
}

#[cfg(windows)]
mod system {
    use winsafe::{GetAsyncKeyState, GetSystemMetrics, co};

    pub struct Desktop;

    impl Desktop {
        pub fn new() -> Self {
            Self
        }

        pub fn size(&self) -> Option<[usize; 2]> {
            Some([co::SM::CXSCREEN, co::SM::CYSCREEN].map(|side| GetSystemMetrics(side) as usize))
        }

        pub fn is_alt_down(&self) -> Option<bool> {
            Some(GetAsyncKeyState(co::VK::MENU))
        }
    }
}

/// macOS keeps a window within the screen by itself, and minifb reports its keys.
#[cfg(target_os = "macos")]
mod system {
    pub struct Desktop;

    impl Desktop {
        pub fn new() -> Self {
            Self
        }

        pub fn size(&self) -> Option<[usize; 2]> {
            None
        }

        pub fn is_alt_down(&self) -> Option<bool> {
            None
        }
    }
}

pub use system::Desktop;
