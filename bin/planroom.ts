#!/usr/bin/env node
import { createProgram, run } from "@/lib/cli/program";
import { addHostCommands } from "@/lib/server/commands";

const program = createProgram();
addHostCommands(program);
await run(program);
