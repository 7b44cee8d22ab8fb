import store from "notes/store";
import read, { save } from "#util/disk";
import legacy from "./legacy.cjs";

store.save();
store.load();
save();
read();
legacy.save();
