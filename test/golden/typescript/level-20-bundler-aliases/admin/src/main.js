import { euros } from "@/money";
import { euros as exact } from "money";
import { euros as library } from "money/money";

euros();
exact();
library();
