export { type CaseStatus, statusOfCase } from "../store/case-status.ts";
