//! A design in a file.

use super::{ByMover, Design, Quantity, Route};
use crate::features::Windows;
use boardwright_rules::{MAX_SIDE, Offset, Rules};
use boardwright_work::sealed::terms::{read_index, read_set, write_set};
use boardwright_work::sealed::{Damaged, Reader, Writer};

const MAX_WORTH: usize = 10_000;

impl Design {
    pub(crate) fn write(&self, out: &mut Writer, rules: &Rules) {
        out.list(&self.planes, |out, sets| sets.iter().for_each(|set| write_set(out, rules, set)));
        out.list(&self.numbers, |out, (quantities, shift)| {
            for quantity in quantities {
                match quantity {
                    Quantity::Count(set) => {
                        out.number(0);
                        write_set(out, rules, set);
                    }
                    Quantity::Counter(counter) => {
                        [1, *counter as u64].into_iter().for_each(|number| out.number(number))
                    }
                    Quantity::Margin => out.number(2),
                    Quantity::Ply => out.number(3),
                    Quantity::Seat => out.number(4),
                }
            }
            out.number((*shift).into());
        });
        out.list(&self.routes, |out, routes| {
            for Route { from, to, steps, stones } in routes {
                [from, to].into_iter().for_each(|set| write_set(out, rules, set));
                out.list(steps, |out, (step, open)| {
                    write_step(out, step);
                    write_set(out, rules, open);
                });
                out.list(stones.as_slice(), |out, set| write_set(out, rules, set));
            }
        });
        out.list(&self.links, write_step);
        out.list(&self.windows, |out, window| out.list(window, write_step));
        out.number(self.symmetries.into());
        out.list(&self.threats, |out, set| write_set(out, rules, set));
        out.list(&self.wins, |out, set| write_set(out, rules, set));
        out.list(&self.worths, |out, &worth| out.number(worth as u64));
        out.float(self.lead);
    }

    pub(crate) fn read(from: &mut Reader, rules: &Rules) -> Result<Design, Damaged> {
        let quantity = |from: &mut Reader| match from.number()? {
            0 => read_set(from, rules).map(Quantity::Count),
            1 => read_index(from, rules.counters.len()).map(Quantity::Counter),
            2 => Ok(Quantity::Margin),
            3 => Ok(Quantity::Ply),
            4 => Ok(Quantity::Seat),
            _ => Err(Damaged),
        };
        let far = MAX_SIDE as i32;
        let route = |from: &mut Reader| {
            Ok(Route {
                from: read_set(from, rules)?,
                to: read_set(from, rules)?,
                steps: from.list(|from| Ok((read_step(from, far)?, read_set(from, rules)?)))?,
                stones: from.list(|from| read_set(from, rules))?.pop(),
            })
        };
        let design = Design {
            planes: from.list(|from| both(from, |from| read_set(from, rules)))?,
            numbers: from.list(|from| Ok((both(from, quantity)?, read_index(from, 64)? as u32)))?,
            routes: from.list(|from| both(from, route))?,
            links: from.list(|from| read_step(from, far))?,
            windows: from.list(|from| from.list(|from| read_step(from, Windows::REACH)))?,
            symmetries: from.small()?,
            threats: from.list(|from| read_set(from, rules))?,
            wins: from.list(|from| read_set(from, rules))?,
            worths: from.list(|from| Ok(read_index(from, MAX_WORTH)? as i32))?,
            lead: from.float()?,
        };
        let fits = design.routes.iter().all(|[a, b]| a.stones.is_some() == b.stones.is_some())
            && design.windows.len() <= Windows::MAX_COUNT
            && design.windows.iter().all(|window| window.len() <= Windows::MAX_SQUARES)
            && (design.threats.len(), design.wins.len(), design.worths.len()) == (2, 2, rules.kinds.len())
            && design.lead >= 1.0;
        fits.then_some(design).ok_or(Damaged)
    }
}

fn both<T>(from: &mut Reader, read: impl Fn(&mut Reader) -> Result<T, Damaged>) -> Result<ByMover<T>, Damaged> {
    Ok([read(from)?, read(from)?])
}

fn write_step(out: &mut Writer, step: &Offset) {
    out.packed([step.dx, step.dy]);
}

fn read_step(from: &mut Reader, reach: i32) -> Result<Offset, Damaged> {
    let parts = from.packed(2)?;
    parts.iter().all(|part| (-reach..=reach).contains(part)).then(|| Offset::new(parts[0], parts[1])).ok_or(Damaged)
}
