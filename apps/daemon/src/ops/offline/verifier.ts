export { verifierMain } from "@warden/integrity";
