//! The report of a count of Pell tilings, which has no rows to show.

use super::title::board_name;
use crate::error::Result;
use crate::present::report::account::{Account, Subject};

pub fn account(subject: &Subject) -> Result<Account> {
    Ok(Account {
        title: format!("Pell tilings of {}", board_name(subject)),
        subject: "The number of ways to tile the board with one strip of each length. A strip may bend, but never lies beside itself.".to_owned(),
        method: "A sweep crosses the board a cell at a time. It counts together the partial tilings that look the same from \
                 the cells ahead, and so lists none. The count is exact; turned and flipped tilings count as different.",
        headlines: &["tilings"],
        sections: Vec::new(),
    })
}
