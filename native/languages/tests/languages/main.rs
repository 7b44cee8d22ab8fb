//! What each language's folder promises: above all its fingerprints, which are a stored format.

mod c;
mod data_files;
mod depth;
mod go;
mod javascript;
mod pins;
mod python;
mod random_edits;
mod table;
