//! The product as its users meet it: specs and files in, sheets and findings out.

mod art;
mod beginning;
mod board;
mod commands;
mod docs;
mod effects_in_print;
mod findings;
mod languages;
mod layers;
mod limits;
mod looks;
mod mazes;
mod memory;
mod odds;
mod output;
mod panel;
mod photos;
mod preview;
mod printing;
mod project;
mod released;
mod reports;
mod rules;
mod tables;
mod templates;
mod themes;
