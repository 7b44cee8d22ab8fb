import { start } from "@acme/core";
import * as log from "@acme/core/plugins/log";
import * as tools from "acme-tools";

start();
log.start();
tools.start();
