/// <reference types="vite/types/importMeta.d.ts" />

/** The URL of a worker, from scripts/build-web.ts. */
declare module "*?address" {
  const address: string;
  export default address;
}

declare module "*.css";
