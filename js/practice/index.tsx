import { widget } from "../shared/mount";
import { Practice } from "./Practice";
import "./practice.css";

export default widget(Practice, { hasOwnFiles: true });
