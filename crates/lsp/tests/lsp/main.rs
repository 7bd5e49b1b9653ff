//! The server, driven over its pipes as an editor drives it.

mod client;
mod dreamshader;
mod glsl;
mod project;
mod protocol;
mod rename;
mod scripts;
