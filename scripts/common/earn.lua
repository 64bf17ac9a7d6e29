---@type Procedure
return {
  about = "Take money in.",
  inputs_from = "pay",
  inputs = { { name = "for", default = "income" } },
  run = function(input)
    ledger.earn(input.kind, input.amount, input["for"])
  end,
}
