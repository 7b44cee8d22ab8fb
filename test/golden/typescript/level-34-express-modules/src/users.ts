import { Router } from "express";

export class UserRoutes {
  router = Router();

  constructor() {
    this.router.get("/:id", this.read.bind(this));
  }

  read() {}
}
