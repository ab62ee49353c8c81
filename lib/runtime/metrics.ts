import { Registry } from "prom-client";
import { singleton } from "./singleton";

/** What /api/metrics reports. Make each metric once, with `registers: [metrics]`. */
export const metrics = singleton("metrics", () => new Registry());
