//! The system variables, under the names that the manual gives them, and their flags.

use crate::board::Board;
use crate::board::memory::Flag;

pub const KSTATE: u16 = 23552;
pub const LAST_K: u16 = 23560;
pub const REPDEL: u16 = 23561;
pub const REPPER: u16 = 23562;
pub const DEFADD: u16 = 23563;
pub const K_DATA: u16 = 23565;
pub const TVDATA: u16 = 23566;
pub const STRMS: u16 = 23568;
pub const CHARS: u16 = 23606;
pub const RASP: u16 = 23608;
pub const PIP: u16 = 23609;
pub const ERR_NR: u16 = 23610;
pub const FLAGS: u16 = 23611;
pub const TV_FLAG: u16 = 23612;
pub const ERR_SP: u16 = 23613;
pub const MODE: u16 = 23617;
pub const NEWPPC: u16 = 23618;
pub const NSPPC: u16 = 23620;
pub const PPC: u16 = 23621;
pub const SUBPPC: u16 = 23623;
pub const BORDCR: u16 = 23624;
pub const E_PPC: u16 = 23625;
pub const VARS: u16 = 23627;
pub const DEST: u16 = 23629;
pub const CHANS: u16 = 23631;
pub const CURCHL: u16 = 23633;
pub const PROG: u16 = 23635;
pub const NXTLIN: u16 = 23637;
pub const DATADD: u16 = 23639;
pub const E_LINE: u16 = 23641;
pub const K_CUR: u16 = 23643;
pub const CH_ADD: u16 = 23645;
pub const X_PTR: u16 = 23647;
pub const WORKSP: u16 = 23649;
pub const STKBOT: u16 = 23651;
pub const STKEND: u16 = 23653;
pub const BREG: u16 = 23655;
pub const MEM: u16 = 23656;
pub const FLAGS2: u16 = 23658;
pub const DF_SZ: u16 = 23659;
pub const S_TOP: u16 = 23660;
pub const OLDPPC: u16 = 23662;
pub const OSPPC: u16 = 23664;
pub const FLAGX: u16 = 23665;
pub const STRLEN: u16 = 23666;
pub const T_ADDR: u16 = 23668;
pub const SEED: u16 = 23670;
pub const FRAMES: u16 = 23672;
pub const UDG: u16 = 23675;
pub const COORDS: u16 = 23677;
pub const P_POSN: u16 = 23679;
pub const PR_CC: u16 = 23680;
pub const ECHO_E: u16 = 23682;
pub const DF_CC: u16 = 23684;
pub const DF_CCL: u16 = 23686;
pub const S_POSN: u16 = 23688;
pub const S_POSNL: u16 = 23690;
pub const SCR_CT: u16 = 23692;
pub const ATTR_P: u16 = 23693;
pub const MASK_P: u16 = 23694;
pub const ATTR_T: u16 = 23695;
pub const MASK_T: u16 = 23696;
pub const P_FLAG: u16 = 23697;
pub const MEMBOT: u16 = 23698;
pub const NMIADD: u16 = 23728;
pub const RAMTOP: u16 = 23730;
pub const P_RAMT: u16 = 23732;

/// The TS2068's `ON ERR`: the line to go to, and the line, statement and code of the last error.
pub const ERRLN: u16 = 23734;
pub const ERRC: u16 = 23736;
pub const ERRS: u16 = 23738;
pub const ERRT: u16 = 23739;

const fn flag(address: u16, bit: u8) -> Flag {
    Flag { address, mask: 1 << bit }
}

/// The last character printed was a space, so a keyword needs none before it.
pub const AFTER_SPACE: Flag = flag(FLAGS, 0);
pub const ON_PRINTER: Flag = flag(FLAGS, 1);
pub const NEW_KEY: Flag = flag(FLAGS, 5);
pub const NUMERIC_RESULT: Flag = flag(FLAGS, 6);
pub const ON_LOWER_SCREEN: Flag = flag(TV_FLAG, 0);
/// The lower screen holds a message that the next key removes.
pub const MESSAGE_SHOWN: Flag = flag(TV_FLAG, 5);
/// The upper screen holds an automatic listing, which the next command removes.
pub const LISTING_SHOWN: Flag = flag(FLAGS2, 0);
pub const PRINTER_BUFFER_USED: Flag = flag(FLAGS2, 1);
pub const CAPS_LOCK: Flag = flag(FLAGS2, 3);
pub const ON_KEYBOARD_CHANNEL: Flag = flag(FLAGS2, 4);
/// The editor is to work on the workspace, as for INPUT.
pub const INPUT_MODE: Flag = flag(FLAGX, 5);
pub const OVER: Flag = flag(P_FLAG, 0);
pub const INVERSE: Flag = flag(P_FLAG, 2);
pub const CONTRAST_INK: Flag = flag(P_FLAG, 4);
pub const CONTRAST_PAPER: Flag = flag(P_FLAG, 6);

/// PPC during a direct command.
pub const DIRECT_COMMAND: u16 = 0xfffe;

pub fn place_in_words(board: &Board) -> String {
    match board.word(PPC) {
        DIRECT_COMMAND => "in a direct command".to_owned(),
        line => format!("in line {line}"),
    }
}
