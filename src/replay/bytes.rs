//! The numbers and texts that a replay is made of.

use crate::assets::MAX_TEXT_BYTES;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    /// Seven bits to a byte, lowest first. The top bit says that another byte follows.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.0.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.0.push(rest as u8);
    }

    pub fn length(&mut self, length: usize) {
        self.number(length as u64);
    }

    /// 0 for `None`, and otherwise one more.
    pub fn optional(&mut self, number: Option<impl Into<u64>>) {
        self.number(number.map_or(0, |number| number.into() + 1));
    }

    pub fn bits(&mut self, bits: u32) {
        self.0.extend(bits.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.length(text.len());
        self.0.extend(text.as_bytes());
    }
}

/// What is left to read.
pub struct Reader<'a>(pub &'a [u8]);

pub const CUT_SHORT: &str = "it is cut short";

pub fn impossible(what: &str) -> String {
    format!("it is damaged: it has an impossible {what}")
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        Ok(self.0.split_off(..count).ok_or(CUT_SHORT)?)
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        Ok(self.take(1)?[0])
    }

    pub fn number(&mut self) -> Result<u64, String> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(impossible("number"))
    }

    pub fn up_to(&mut self, most: u32, what: &str) -> Result<u32, String> {
        u32::try_from(self.number()?).ok().filter(|&number| number <= most).ok_or_else(|| impossible(what))
    }

    pub fn flag(&mut self) -> Result<bool, String> {
        Ok(self.up_to(1, "flag")? == 1)
    }

    pub fn optional(&mut self, most: u32, what: &str) -> Result<Option<u32>, String> {
        Ok(self.up_to(most + 1, what)?.checked_sub(1))
    }

    pub fn one_of<T: Clone>(&mut self, all: &[T], what: &str) -> Result<T, String> {
        Ok(all[self.up_to(all.len() as u32 - 1, what)? as usize].clone())
    }

    pub fn bits(&mut self) -> Result<u32, String> {
        Ok(u32::from_le_bytes([self.byte()?, self.byte()?, self.byte()?, self.byte()?]))
    }

    pub fn float(&mut self, range: RangeInclusive<f32>, what: &str) -> Result<f32, String> {
        Some(f32::from_bits(self.bits()?)).filter(|number| range.contains(number)).ok_or_else(|| impossible(what))
    }

    pub fn text(&mut self) -> Result<String, String> {
        let length = self.up_to(MAX_TEXT_BYTES as u32, "length of text")?;
        String::from_utf8(self.take(length as usize)?.to_vec()).map_err(|_| impossible("text"))
    }

    /// A text that may be shown in a message, where a control character could do harm.
    pub fn name(&mut self) -> Result<String, String> {
        let is_plain = |name: &String| name.len() <= 4096 && !name.contains(char::is_control);
        Some(self.text()?).filter(is_plain).ok_or_else(|| impossible("name"))
    }
}
