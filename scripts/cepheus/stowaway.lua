---@type Procedure
return {
  about = "A stowaway is found.",
  inputs = {
    { name = "deported", type = "boolean", about = "The ship is billed for sending them back.", default = false },
    {
      name = "cost",
      type = "money",
      min = 0,
      about = "A middle passage, if not given.",
      default = data.trade.bookings.middle.fare,
    },
  },
  run = function(input)
    log.note("A stowaway pays nothing, and risks jail, a fine, deportation or being spaced.")
    if input.deported then
      ledger.pay("port fees", input.cost, "returning a stowaway")
    end
  end,
}
