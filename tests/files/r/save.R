# Makes the files in this folder: Rscript save.R
plants <- data.frame(
  height = c(1.5, NA, 12.25, 3, 7.5),
  leaves = c(4L, 10L, NA, 2L, 6L),
  region = c("NA", "EU", NA, "EU", "NA"),
  note = c("tall, thin", 'the "best"', "in full sun", "a;b", NA),
  alive = c(TRUE, FALSE, NA, TRUE, TRUE)
)
write.csv(plants, "write_csv.csv")
write.csv(plants, "write_csv_no_row_names.csv", row.names = FALSE)
write.csv2(plants, "write_csv2.csv")
write.table(plants, "write_table.txt")
write.table(plants, "write_table_tabs.txt", sep = "\t")
write.table(plants, "write_table_commas.txt", sep = ",")
