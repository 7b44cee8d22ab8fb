import express from "express";
import routes from "./routes";
import { UserRoutes } from "./users";

function log() {}

const app = express();
app.use(log);
app.use(routes);
app.use("/users", new UserRoutes().router);
