import { Module } from "@nestjs/common";
import { APP_GUARD } from "@nestjs/core";
import { CatsController } from "./cats.controller";
import { SignedIn } from "./guards";

@Module({ controllers: [CatsController], providers: [{ provide: APP_GUARD, useClass: SignedIn }] })
export class AppModule {}
