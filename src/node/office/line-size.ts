/** The memory that reading a case from a line of JSON can take, for each character of the line. */
export const LINE_BYTES_PER_CHARACTER = 12;
