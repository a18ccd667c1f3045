// HQL wrote own.xlsx, for corners/xlsx.md. To make it again: hql run own.hql
first : Data = {
  a: Date("2031-05-04"), b: DateTime("2031-05-04T06:07:00.25"), c: DateTime("2031-05-04T06:07:00"),
  d: Duration("PT49H"), e: 1234567890.5, f: true, g: "Tobermory harbour", h: " Oban ", i: "_x0041_",
  j: "swell ".repeat(12) + "ahead", k: 1200,
}
[first, {g: "Tobermory harbour, north pier"}, {e: 7, g: "Rum"}] | target(file("own.xlsx"))
