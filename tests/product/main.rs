//! The product as its users meet it: specs and files in, sheets and findings out.

mod art;
mod board;
mod commands;
mod findings;
mod limits;
mod looks;
mod output;
mod project;
mod rules;
mod templates;
mod themes;
