import { euros } from "@/money";
import { euros as scoped } from "@money/money";
import { euros as old } from "old/money";
import { euros as admin } from "~money";

euros();
scoped();
old();
admin();
