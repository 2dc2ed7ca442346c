//! What each instruction does. All of it is inlined, once for each opcode.

use super::core::Core;
use super::opcodes::Mnemonic::{self, *};
use super::opcodes::Mode;
use super::{BREAK, DECIMAL, IRQ_ADDRESS, NO_INTERRUPTS, OVERFLOW, UNUSED};
use crate::trap::{Crash, Missing};

impl Core<'_> {
    #[inline(always)]
    pub fn execute(&mut self, mnemonic: Mnemonic, mode: Mode) {
        // The byte after the opcode is fetched even if it is not needed.
        self.clock += if mode.length() == 3 { 3 } else { 2 };
        self.pc = self.pc.wrapping_add(mode.length());
        match mnemonic {
            Sta | Stx | Sty | Sax => self.store(mnemonic, mode),
            Asl | Lsr | Rol | Ror if matches!(mode, Mode::Imp) => {
                self.a = self.modified(mnemonic, self.a)
            }
            Asl | Lsr | Rol | Ror | Inc | Dec => _ = self.modify(mnemonic, mode),
            Slo => self.modify_and_take(Asl, Ora, mode),
            Rla => self.modify_and_take(Rol, And, mode),
            Sre => self.modify_and_take(Lsr, Eor, mode),
            Rra => self.modify_and_take(Ror, Adc, mode),
            Dcp => self.modify_and_take(Dec, Cmp, mode),
            Isc => self.modify_and_take(Inc, Sbc, mode),
            Bne | Beq => self.branch((self.zero_of == 0) == matches!(mnemonic, Beq)),
            Bpl | Bmi => self.branch((self.sign_of >= 0x80) == matches!(mnemonic, Bmi)),
            Bcc | Bcs => self.branch(self.carry == matches!(mnemonic, Bcs)),
            Bvc | Bvs => self.branch((self.other_flags & OVERFLOW != 0) == matches!(mnemonic, Bvs)),
            Jmp => self.pc = self.address(mode, false),
            Jsr | Rts | Brk | Rti | Pha | Php | Pla | Plp => self.use_stack(mnemonic),
            _ if matches!(mode, Mode::Imp) => self.implied(mnemonic),
            _ if matches!(mode, Mode::Imm) => self.take(mnemonic, self.operand as u8),
            _ => {
                let address = self.address(mode, false);
                let value = self.read(address);
                self.take(mnemonic, value);
            }
        }
    }

    #[inline(always)]
    fn result(&mut self, value: u8) -> u8 {
        (self.zero_of, self.sign_of) = (value, value);
        value
    }

    #[inline(always)]
    fn set_flag(&mut self, flag: u8, on: bool) {
        self.other_flags = self.other_flags & !flag | if on { flag } else { 0 };
    }

    #[inline(always)]
    fn implied(&mut self, mnemonic: Mnemonic) {
        match mnemonic {
            Inx => self.x = self.result(self.x.wrapping_add(1)),
            Dex => self.x = self.result(self.x.wrapping_sub(1)),
            Iny => self.y = self.result(self.y.wrapping_add(1)),
            Dey => self.y = self.result(self.y.wrapping_sub(1)),
            Tax => self.x = self.result(self.a),
            Tay => self.y = self.result(self.a),
            Txa => self.a = self.result(self.x),
            Tya => self.a = self.result(self.y),
            Tsx => self.x = self.result(self.stack_pointer),
            Txs => self.stack_pointer = self.x,
            Clc | Sec => self.carry = matches!(mnemonic, Sec),
            Cld | Sed => self.set_flag(DECIMAL, matches!(mnemonic, Sed)),
            Clv => self.set_flag(OVERFLOW, false),
            Sei => self.set_flag(NO_INTERRUPTS, true),
            Cli => self.restore_flags(self.flags() & !NO_INTERRUPTS),
            Jam => self.fail(|opcode, address| Missing::Crash(Crash::Jam { opcode, address })),
            Unstable => self.fail(|opcode, _| Missing::Opcode(opcode)),
            _ => {}
        }
    }

    /// An interrupt that is waiting may now be taken.
    #[inline(always)]
    fn restore_flags(&mut self, flags: u8) {
        self.set_flags(flags & !BREAK);
        self.limit = 0;
    }

    /// Those that read a byte.
    #[inline(always)]
    fn take(&mut self, mnemonic: Mnemonic, value: u8) {
        match mnemonic {
            Lda => self.a = self.result(value),
            Ldx => self.x = self.result(value),
            Ldy => self.y = self.result(value),
            And => self.a = self.result(self.a & value),
            Ora => self.a = self.result(self.a | value),
            Eor => self.a = self.result(self.a ^ value),
            Cmp => _ = self.compare(self.a, value),
            Cpx => _ = self.compare(self.x, value),
            Cpy => _ = self.compare(self.y, value),
            Adc | Sbc | Arr if self.other_flags & DECIMAL != 0 => {
                let flags;
                (self.a, flags) = super::decimal::operate(mnemonic, self.a, value, self.flags());
                self.set_flags(flags);
            }
            Adc => self.add(value),
            Sbc => self.add(!value),
            Bit => {
                (self.zero_of, self.sign_of) = (self.a & value, value);
                self.set_flag(OVERFLOW, value & OVERFLOW != 0);
            }
            Lax => (self.a, self.x) = (self.result(value), value),
            Las => {
                self.a = self.result(self.stack_pointer & value);
                (self.x, self.stack_pointer) = (self.a, self.a);
            }
            Anc => (self.a, self.carry) = (self.result(self.a & value), self.a & value >= 0x80),
            Alr => self.a = self.modified(Lsr, self.a & value),
            Arr => {
                self.a = self.modified(Ror, self.a & value);
                self.carry = self.a & 0x40 != 0;
                self.set_flag(OVERFLOW, (self.a ^ self.a << 1) & 0x40 != 0);
            }
            Sbx => self.x = self.compare(self.a & self.x, value),
            _ => {}
        }
    }

    #[inline(always)]
    fn add(&mut self, value: u8) {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(self.carry);
        // It overflows if the sum's sign is that of neither operand.
        self.set_flag(OVERFLOW, (self.a ^ sum as u8) & (value ^ sum as u8) >= 0x80);
        (self.a, self.carry) = (self.result(sum as u8), sum > 0xff);
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.carry = register >= value;
        self.result(register.wrapping_sub(value))
    }

    #[inline(always)]
    fn store(&mut self, mnemonic: Mnemonic, mode: Mode) {
        let address = self.address(mode, true);
        let value = match mnemonic {
            Sta => self.a,
            Stx => self.x,
            Sty => self.y,
            _ => self.a & self.x,
        };
        self.write(address, value);
    }

    #[inline(always)]
    fn modified(&mut self, mnemonic: Mnemonic, value: u8) -> u8 {
        let (changed, carry) = match mnemonic {
            Asl => (value << 1, value >= 0x80),
            Rol => (value << 1 | u8::from(self.carry), value >= 0x80),
            Lsr => (value >> 1, value & 1 == 1),
            Ror => (value >> 1 | u8::from(self.carry) << 7, value & 1 == 1),
            Inc => (value.wrapping_add(1), self.carry),
            _ => (value.wrapping_sub(1), self.carry),
        };
        self.carry = carry;
        self.result(changed)
    }

    #[inline(always)]
    fn modify(&mut self, mnemonic: Mnemonic, mode: Mode) -> u8 {
        let address = self.address(mode, true);
        let old = self.read(address);
        self.write_back(address, old);
        let new = self.modified(mnemonic, old);
        self.write(address, new);
        new
    }

    #[inline(always)]
    fn modify_and_take(&mut self, first: Mnemonic, second: Mnemonic, mode: Mode) {
        let value = self.modify(first, mode);
        self.take(second, value);
    }

    #[inline(always)]
    fn branch(&mut self, is_taken: bool) {
        if is_taken {
            let target = self.pc.wrapping_add_signed((self.operand as i8).into());
            self.clock += 1 + u64::from(target >> 8 != self.pc >> 8);
            self.pc = target;
        }
    }

    #[inline(always)]
    fn push_word(&mut self, word: u16) {
        self.push((word >> 8) as u8);
        self.push(word as u8);
    }

    #[inline(always)]
    fn use_stack(&mut self, mnemonic: Mnemonic) {
        // These spend a cycle on the stack pointer alone, and RTS another on its address.
        self.clock += u64::from(matches!(mnemonic, Jsr | Rts | Rti | Pla | Plp));
        self.clock += u64::from(matches!(mnemonic, Rts));
        match mnemonic {
            Pha => self.push(self.a),
            Php => self.push(self.flags() | BREAK | UNUSED),
            Pla => {
                let value = self.pull();
                self.a = self.result(value);
            }
            Jsr => {
                self.push_word(self.pc.wrapping_sub(1));
                self.pc = self.operand;
            }
            Rts => self.pc = u16::from_le_bytes([self.pull(), self.pull()]).wrapping_add(1),
            Brk => {
                self.push_word(self.pc.wrapping_add(1));
                self.push(self.flags() | BREAK | UNUSED);
                self.set_flag(NO_INTERRUPTS, true);
                self.pc = self.read_word(IRQ_ADDRESS);
            }
            _ => {
                let flags = self.pull();
                self.restore_flags(flags);
                if matches!(mnemonic, Rti) {
                    self.pc = u16::from_le_bytes([self.pull(), self.pull()]);
                }
            }
        }
    }
}
