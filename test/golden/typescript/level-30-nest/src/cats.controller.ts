import { Controller, Delete, Get, Injectable, UseGuards } from "@nestjs/common";
import { Owner } from "./guards";

@Controller("cats")
export class CatsController {
  @Get()
  list() {}

  @Delete(":id")
  @UseGuards(Owner)
  remove() {}

  sort() {}
}

@Injectable()
export class CatsService {
  @Get("stray")
  list() {}
}
