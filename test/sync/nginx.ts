import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@/test/support/free-port";
import { startProcess } from "@/test/support/process";
import { temporaryFolder } from "@/test/support/storage";

/** Real nginx, plain round-robin, set up as docs/self-hosting.md says. */
export async function startNginx(upstreams: string[]) {
  const folder = temporaryFolder();
  const port = await freePort();
  const servers = upstreams.map((url) => `server ${new URL(url).host} max_fails=0;`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice;
     worker_rlimit_nofile 8192;
     events { worker_connections 4096; }
     http {
       access_log off;
       ${scratch.map((name) => `${name}_temp_path ${name};`).join(" ")}
       map $http_upgrade $connection_upgrade { default upgrade; "" ""; }
       upstream planroom { ${servers.join(" ")} keepalive 32; }
       server {
         listen 127.0.0.1:${port} backlog=2048;
         location / {
           proxy_pass http://planroom;
           proxy_http_version 1.1;
           proxy_set_header Host $http_host;
           proxy_set_header Upgrade $http_upgrade;
           proxy_set_header Connection $connection_upgrade;
         }
       }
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
