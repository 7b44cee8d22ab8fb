import * as api from "@/api";
import { draw } from "@/ui/button";
import * as users from "@/users";
import { read } from "settings";
import * as plain from "ui/button";

api.load();
users.load();
draw();
plain.draw();
read();
