---@type Procedure
return {
  about = "Pay for something.",
  inputs = {
    { name = "amount", type = "money", min = 0 },
    { name = "for", type = "text", about = "What it was for.", default = "expense" },
    { name = "kind", type = "text", about = "The heading that the ledger adds it up under.", default = "other" },
  },
  run = function(input)
    ledger.pay(input.kind, input.amount, input["for"])
  end,
}
