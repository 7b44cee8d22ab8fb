//! What each language's folder promises: above all its fingerprints, which are a stored format.

mod additions;
mod c;
mod c_mends;
mod csharp;
mod data_files;
mod depth;
mod edits;
mod go;
mod hosts;
mod java;
mod javascript;
mod kotlin;
mod mends;
mod php;
mod pins;
mod python;
mod random_edits;
mod ruby;
mod rust;
mod swift;
mod table;
