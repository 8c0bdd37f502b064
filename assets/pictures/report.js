// Make the buttons under a reproduction's figures work.
import { handleFigureIn } from "./figures.js";

handleFigureIn(document.body);
