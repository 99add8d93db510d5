//! Wirecade's firmware for the STM32F103 and F411: the link crate's console over a chip's pins, clocks and DMA.
//!
//! No interrupt is ever enabled. DMA carries the UART and the pixels, and one loop polls the rest.

#![no_std]
#![no_main]

mod board;
mod chip;
mod halt;
mod lcd;
mod mem;
mod pins;
mod system;
mod timers;
mod uart;

use wirecade_link::{Activity, Console, console};

use crate::board::Board;
use crate::chip::{CAPACITIES, Oscillator};

#[cortex_m_rt::entry]
fn main() -> ! {
    // Every byte of this is zero, so it takes no flash.
    static mut CONSOLE: console!(CAPACITIES) = Console::NEW;

    // SAFETY: this is the first board.
    let mut board = unsafe { Board::start(Oscillator::Crystal) };
    // If the compiler knew this address, it would spell out each field's in full, which takes more flash and more time.
    let console = core::hint::black_box(CONSOLE);
    loop {
        if console.poll(&mut board) == Activity::Idle {
            wirecade_idle();
        }
    }
}

/// Does nothing. The emulator knows it by name, and skips from it to the next event.
#[inline(never)]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn wirecade_idle() {
    cortex_m::asm::nop();
}
