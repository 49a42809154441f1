//! Network addresses, written as text.
//!
//! The macro has run the same parsers on each text and flagged its node with what they found. So
//! the checker needs only the flags, and parsing here cannot fail.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use prebake_check::node::Flags;
use prebake_check::schema::{Rule, Ty};

use crate::FromAsset;
use crate::tape::Tape;

macro_rules! addresses {
    ($($address:ty = $flags:expr, $example:literal;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl FromAsset for $address {
            const TY: Ty = Ty::Checked(
                <&str>::SCHEMA,
                &Rule::Address { flags: $flags, example: $example },
            );

            #[inline]
            fn read(tape: &mut Tape<'_>) -> Self {
                let Ok(address) = tape.text().parse() else { Tape::mismatch() };
                address
            }
        }
    )*};
}

addresses! {
    IpAddr = Flags::IPV4.with(Flags::IPV6), "192.0.2.1";
    Ipv4Addr = Flags::IPV4, "192.0.2.1";
    Ipv6Addr = Flags::IPV6, "2001:db8::1";
    SocketAddr = Flags::SOCKET_V4.with(Flags::SOCKET_V6), "192.0.2.1:7777";
    SocketAddrV4 = Flags::SOCKET_V4, "192.0.2.1:7777";
    SocketAddrV6 = Flags::SOCKET_V6, "[2001:db8::1]:7777";
}
