/** The lab fetches these with its sample, so that dropping a file makes no request. */
import "../../formats/npz.ts";
import "../../formats/table/delimited.ts";
import "../../formats/table/json.ts";
