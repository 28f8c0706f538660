//! Nothing is lost, and no file can crash Koma or hold it up.

mod fuzz;
mod limits;
mod mutation;
mod saving;
