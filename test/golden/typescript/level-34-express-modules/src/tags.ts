import { Router } from "express";

const router = Router();

function list() {}

router.get("/tags", list);

export default router;
