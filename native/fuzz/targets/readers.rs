#![cfg_attr(fuzzing, no_main)]

shadowgraph_fuzz::program!(readers);
