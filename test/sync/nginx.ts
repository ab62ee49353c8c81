import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@/lib/runtime/paths";
import { freePort } from "@/test/support/free-port";
import { startProcess } from "@/test/support/process";
import { temporaryFolder } from "@/test/support/storage";

/** The manual's own configuration, with these addresses and without TLS. */
function documented(port: number, upstreams: string[]): string {
  const manual = readFileSync(packagePath("docs/self-hosting.md"), "utf8");
  return /```nginx\n(.*?)```/s
    .exec(manual)[1]
    .replace(/127\.0\.0\.1:300(\d)/g, (_, index) => new URL(upstreams[index]).host)
    .replace("443 ssl", `127.0.0.1:${port} backlog=2048`);
}

/** Real nginx, in plain round-robin over two processes. */
export async function startNginx(upstreams: string[]) {
  const folder = temporaryFolder();
  const port = await freePort();
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
     worker_rlimit_nofile 8192;
     events { worker_connections 4096; }
     http {
       access_log off;
       ${scratch.map((name) => `${name}_temp_path ${name};`).join(" ")}
       ${documented(port, upstreams)}
     }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = startProcess("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env });
  await nginx.prints(/event method/);
  return {
    url: `http://127.0.0.1:${port}`,
    async close() {
      nginx.kill();
      await nginx.done;
      rmSync(folder, { recursive: true });
    },
  };
}
