import type { NextConfig } from "next";

export default {
  // The server compresses pages and API replies alike.
  compress: false,
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1", "planroom.test"],
  images: { unoptimized: true },
  // `npm test` checks types.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
  // What the server has loaded already: a second Yjs would not know the first one's classes.
  serverExternalPackages: ["yjs", "piscina", "nodemailer"],
  experimental: {
    turbopackSourceMaps: false,
    // Few, large scripts: a request costs more than the code that two pages then fail to share.
    turbopackChunking: { minChunkSize: 100_000, maxMergeChunkSize: 300_000 },
  },
} satisfies NextConfig;
