---@type Procedure
return {
  about = "Run unrefined fuel through the ship's processors.",
  inputs = {
    {
      name = "tons",
      type = "number",
      min = 0,
      about = "All of it, if not given.",
      default = function()
        return ledger.balance("unrefined_fuel")
      end,
    },
  },
  run = function(input)
    local aboard = ledger.balance("unrefined_fuel")
    if ship.refines <= 0 then
      run.refuse("the ship has no fuel processors", '`refit item="fuel processor"` fits one')
    elseif input.tons > aboard then
      run.refuse(string.format("only %s tons of unrefined fuel are aboard", aboard), "leave out tons= to refine it all")
    end
    time.pass(input.tons / ship.refines, "days", "refining")
    ledger.use("unrefined_fuel", input.tons, "refined")
    return { tons = ledger.stock("refined_fuel", input.tons, "refined") }
  end,
}
