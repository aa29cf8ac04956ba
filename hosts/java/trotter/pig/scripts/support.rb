# frozen_string_literal: true

# Gives each kind of function in pigudf.rb the same face. The value of this file is the module.
module TrotterSupport
  # A method of a PigUdf.
  class Plain
    def initialize(function)
      @function = function
      @receiver = function.get_receiver
      @name = function.method_name.to_sym
      @takes_nothing = function.required_args.zero? && function.optional_args.zero?
    end

    def call(*arguments)
      @takes_nothing ? @receiver.__send__(@name) : @receiver.__send__(@name, *arguments)
    end

    def schema(given)
      return Schema.boolean if @function.instance_variable_get(:@schema_or_func) == 'FILTERFUNC'

      @function.schema(given, @receiver)
    end
  end

  # An AccumulatorPigUdf. Each bag has an instance of its own.
  class Accumulator
    def initialize(type)
      @type = type
    end

    def call(bag)
      receiver = @type.new
      receiver.exec(bag)
      receiver.get
    end

    def schema(given)
      @type.get_output_schema(given)
    end
  end

  # An AlgebraicPigUdf.
  class Algebraic
    def initialize(type)
      @type = type
      @receiver = type.new
    end

    %i[initial intermed final].each do |stage|
      define_method(stage) { |value| @receiver.__send__(stage, value) }
    end

    def schema(_given)
      @type.get_output_schema
    end
  end

  def self.classes(base, face, needed)
    base.classes_to_register.to_h do |name, type|
      raise NotImplementedError, "#{name} must define #{needed}" unless type.check_if_necessary_methods_present

      [name, -> { face.new(type) }]
    end
  end

  # Runs a file, and gives a maker of each function by its name.
  def self.functions_of(path)
    $LOAD_PATH.concat([File.dirname(path), Dir.pwd] - $LOAD_PATH)
    require 'pigudf'
    PigUdf.get_functions_to_register.clear
    load path
    PigUdf.get_functions_to_register.transform_values { |function| -> { Plain.new(function) } }
          .merge(classes(AccumulatorPigUdf, Accumulator, 'exec and get'))
          .merge(classes(AlgebraicPigUdf, Algebraic, 'initial, intermed and final'))
  end

  Encoding.default_external = Encoding::UTF_8
  $stdout.sync = true
  self
end
